# The books that are measured, with their model-written labels. The readers were developed on `tuning`.
# The manual's figures are from the first run on `held-out`; new figures need books that are new again.
#
# source     the GitHub repository and the file in it
# rule       matches each rule's number in the book's raw text (or that of `text_from`, a PDF of the same book)
# reference  matches each reference in the book's lines
# faults     numbers that the book itself cites and lacks, or uses twice
tuning:
  magic.txt:
    source: lzybluee/CR MagicCompRules.txt
    rule: '^\s*(?P<rule>\d{1,3}(?=\.\s)|\d{3}\.\d+[a-z]?)\.?\s'
    reference: '(?<=\S )(?P<number>\d{3}\.\d+[a-z]?|(?<=rule )\d{3})\b'
  wca.md: &wca
    source: thewca/wca-regulations wca-regulations.md
    rule: '(?:^\s*-\s+|^## <article-)(?P<rule>\w+\+*)[)>]'
    reference: '\[[^\[\]]*?(?P<number>\b(?:\d+|[A-Z])(?:[a-z]?\d*)*\b\+*)[^\[\]\d]*\]\(regulations:(?:regulation|article):'
  wca-de.md:
    <<: *wca
    source: thewca/wca-regulations-translations german/wca-regulations.md
  onepiece.pdf: &hyphens
    source: Palhuca/OnePieceTCG_DiscordBot docling/pdf/rule_comprehensive.pdf
    rule: '^(?P<rule>\d+(?:-\d+)*)\. ?[^\s\d)]'
    reference: '(?<=[a-z,(] )(?P<number>\d+(?:-\d+)+)\b'
    faults: [8.6.3]
  onepiece.md:
    <<: *hyphens
    source: Palhuca/OnePieceTCG_DiscordBot data/Old_rule/rule_comprehensive.md
  pog.html:
    source: rally-the-troops/paths-of-glory info/rules.html
    rule: '^♦?(?P<rule>\d{1,2}(?:\.\d+)+) +[A-Z“]'
    reference: &dotted '(?<=[^*#\d.♦\s])[ .]*(?<![\d])(?<!\d\.)(?P<number>\d{1,2}(?:\.\d{1,2})+)(?!\.?\d)'
    faults: [16.5.1.1]
  nevsky.html:
    source: rally-the-troops/nevsky info/rules.html
    rule: '^(?P<rule>\d(?:\.\d+)+) +[A-Z]'
    reference: &linked '(?<=.)\[(?P<number>\d{1,2}(?:\.\d{1,2})+)\]\(#'
    faults: [5.1.1]
  ts.pdf:
    source: herbix/TwilightStruggle TS_Rules_Deluxe.pdf
    rule: '^(?P<rule>\d{1,2}(?:\.\d+)+) +[A-Z‘]'
    reference: *dotted
  wfdf.pdf:
    source: kob51/observer_gpt rulebooks/WFDF-2025-2028.pdf
    rule: '^(?P<rule>\d{1,2}(?:\.\d+)*)\. +\S'
    reference: *dotted
  pug.md:
    source: gushengtingyu/PUG PuGlory_RULES-2023.md
    rule: '(?:^#+ |\((?=[\d.]+\) [A-Z0-9?][^.]*:))(?P<rule>\d{1,2}(?:\.\d+)+)'
    reference: '(?:[Ss]ee |\((?![\d.]+\) [A-Z0-9?]))(?P<number>\d{1,2}(?:\.\d{1,2})+)'
  bylaws.docx:
    source: dcarr178/Vintage-HOA-CCRs Bylaws.docx
    rule: '^(?:ARTICLE |Section )?(?P<rule>\d+\.\d+|(?<=ARTICLE )[IVX]+)'
    reference: '(?<=\w )(?:Section|Article) (?P<number>\d+\.\d+|[IVX]+)\b'
  spielordnung.md:
    source: Schachjugend/Spielordnung Spielordnung.md
    rule: '^## (?P<rule>\d+)\.'
    reference: 'Ziffer (?P<number>\d+(?:\.\d+)?)(?!\.?\d)'
  wca-fr.md:
    <<: *wca
    source: thewca/wca-regulations-translations french/wca-regulations.md
  wca-pl.md:
    <<: *wca
    source: thewca/wca-regulations-translations polish/wca-regulations.md
    faults: [2x2, 4f, E2b+]
  wca-ru.md:
    <<: *wca
    source: thewca/wca-regulations-translations russian/wca-regulations.md
  usau.md:
    source: kob51/observer_gpt parsed_rules/usau_rules.md
    faults: [9.C.1, 9.K.3, 9.K.4, 9.K.5, 9.F.4, 9.D.4]
    rule: '^(?:#+ |\s*- \*\*|(?=[A-Z]\d+\.))(?P<rule>[A-Z]?\d+(?:\.\w{1,2})*)\.(?:\*\*|\s)'
    reference: '(?<=[(a-z,] |.\()(?<!rule: )(?P<number>[A-Z]?\d{1,2}\.[A-Z](?:\.\w{1,2})*)\b'
  lorcana.md:
    source: TheCardGoat/tcg-engines Disney-Lorcana-Comprehensive-Rules.md
    faults: [1.8.1.5, 5.1.6, 5.1.7, 5.1.12, '10.10', 6.1.2.2, 6.7.1, '7.7']
    rule: '^(?:#+ (?=\d+\.)|(?=\d+\.\d))(?P<rule>\d+(?:\.\d+)*)\.? '
    reference: '(?<=[a-z,] )(?P<number>\d{1,2}(?:\.\d{1,2})+)\b'
  cubecats.md:
    source: uccubecats/Constitution-and-Bylaws Bylaws.md
    rule: '^## Section (?P<rule>\d+)'
    reference: '(?<=[a-z] )Section (?P<number>\d+)\b'
  algeria.html:
    source: rally-the-troops/algeria info/rules.html
    rule: '^(?P<rule>\d+\.\d+|\d+(?=\.? [A-Z]{3}))\.? +[A-Z]'
    reference: *dotted
  hammer.html:
    source: rally-the-troops/hammer-of-the-scots info/rules.html
    rule: '^(?P<rule>\d\.\d+) +[A-Z]'
    reference: *dotted
  btb.pdf:
    source: gushengtingyu/Barbarossa-to-Berlin BtB rules-2006.pdf
    rule: '^(?P<rule>\d{1,2}\.\d+) +[A-Z]'
    reference: *dotted
  ssl.pdf:
    source: RoboCup-SSL/ssl-rules pages/2023/sslrules.pdf
    rule: '^(?P<rule>\w{1,2}(?:\.\d+)+|\d+(?=\. .{1,20}/[A-Z]))\. '
    reference: '(?<=[Ss]ection )(?P<number>\d+(?:\.\d+)*)'
  zapf.pdf:
    source: ZaPF/Satzung_der_ZaPF versions/satzung.pdf
    rule: '^(?P<rule>\d(?:\.\d)?) [A-Z]'
    reference: '§ ?(?P<number>\d+(?:\.\d+)?)'
  ccrs.docx:
    source: dcarr178/Vintage-HOA-CCRs CovenantsConditionsAndRestrictions.docx
    faults: [3.07(c), 3.07(d), '4.08', '4.09']
    rule: '^\s*(?:ARTICLE |Section )(?P<rule>\d+\.\d+|(?<=ARTICLE )[IVX]+)\.? +[A-Z]'
    reference: '(?<=\w )(?:Section|Article) (?P<number>\d+\.\d+|[IVX]+\b)(?! of the Byl)'
  reglement.docx:
    source: ExiaLan/ExiaLanSite reglement.docx
    rule: '^ARTICLE (?P<rule>\w+)'
    reference: '(?<=l’article )(?P<number>\d+)'
  alpha-clash.md:
    source: TheCardGoat/tcg-engines engines/alpha-clash/RULES.md
    faults: [115.3b, 202.1a, '405.1', '405.2', '405.3']
    rule: '^(?P<rule>\d{3}(?:\.\d+[a-z]?)?)\.? +\S'
    reference: '(?<=ule |les |and )(?P<number>\d{3}(?:\.\d+[a-z]?)?)\b'
  gundam.md:
    source: TheCardGoat/tcg-engines engines/gundam/RULES.md
    rule: '^\W*(?P<rule>\d+(?:-\d+)+)\. '
    reference: '(?:[Ss]ee | in |\()(?P<number>\d+(?:-\d+)+)\b'
  riftbound.md:
    source: TheCardGoat/tcg-engines engines/riftbound/RULES.md
    rule: '(?:^\**|(?<!ule) (?=[\d.a-z]+\. *$))(?P<rule>\d{3}(?:\.\w{1,2})*)\.\s'
    reference: '(?<=ule )(?P<number>\d{3}(?:\.\w{1,2}\b)*)'
  junior.pdf:
    source: robocup-junior/soccer-rules master/rules.pdf (gh-pages)
    rule: '^(?P<rule>\d{1,2}(?:\.(?:\d+|[A-Z]))+) +[A-Z]'
    reference: &rule '(?<=Rule )(?P<number>\d+(?:\.(?:\d+|[A-Z]\b))*)'
  junior.html:
    source: robocup-junior/soccer-rules master/rules.html (gh-pages)
    rule: '^(?P<rule>\d{1,2}(?:\.\d+)+)\. +[A-Z]'
    reference: *rule
  graz.md:
    source: JUGGraz/statuten statuten.md
    rule: '^#+ § (?P<rule>\d+)|^(?P<item>\d+)\. '
    reference: '(?<!# )§ (?P<number>\d+)\b(?<!21)'
  nluug.md:
    source: NLUUG/publicdocs statuten.md
    rule: '^### Artikel (?P<rule>\d+)|^(?P<item>\d+)\.\s(?!de (?:algemene vergadering van|statuten van de V))'
    reference: 'artikel (?P<number>\d+)\b(?!:)'
  m5s.md:
    source: olistik/m5s-consultazione-aggiornamento-statuto regolamento/vigente.md
    rule: '^(?P<rule>\d+)\. '
    reference: 'articolo (?P<number>\d+)'
  cdc.docx:
    source: nwmostate/cdc-documents Constitution.docx
    rule: '^Article (?P<rule>[IVX]+)|^Section (?P<item>[IVX]+)'
    reference: '(?<=[a-z] )Article (?P<number>[IVX]+)'
  f1-sporting.pdf:
    source: carvalhocaio/f1-regulations-agent-chat docs/fia_2026_f1_regulations (section B, issue 5)
    rule: '^(?:ARTICLE )?(?P<rule>B\d+(?:\.\d+)+|(?<=ARTICLE )B\d+):? +[A-Z]'
    reference: '(?<=[a-z,] )(?P<number>B\d+(?:\.\d+)+)'
  carnet.pdf:
    source: CARNET-Barcelona/AutonomousDrivingChallenge_2018 docs/rules.pdf
    rule: &dotted_rule '^(?P<rule>\d{1,2}(?:\.\d{1,2})+)\.? +[^\W\d_a-z]'
    reference: &section '(?<=ection )(?P<number>\d+(?:\.\d+)*)'
  chessbox.pdf:
    source: Nurai1/chessbox-static docs/rules.pdf
    rule: *dotted_rule
    reference: '(?:\bп\. ?|пункт\w* )(?P<number>\d+(?:\.\d+)+)'
  holdem.pdf:
    source: Liao1/holdem docs/rules.pdf
    rule: *dotted_rule
    reference: *section
  lattice.pdf:
    source: Digital-Defiance/subspace-lattice docs/rules.pdf
    rule: '^(?P<rule>\d{1,2}(?:\.\d)?) [A-Z][a-z]+ ?[^.\n]*[a-zA-Z)]\d* ?\d*$'
    reference: *section
  robocon.pdf:
    source: Prithvish04/badminton_playing_robots docs/rulebook.pdf
    rule: *dotted_rule
    reference: '(?<=[a-z] )(?P<number>\d+(?:\.\d+){2,})'
  stura.md:
    source: stura/ordnungen finanzordnung.md
    rule: '^#+[^§\w]*§(?P<rule>\d+)|^[^\w(]*\((?P<item>\d+)\) '
    reference: '(?<=[a-zß:] )§ ?(?P<number>\d+)\b(?! Abs. 4 des| der Beitrag)'
  wca-pt.md:
    <<: *wca
    source: thewca/wca-regulations-translations portuguese-brazilian/wca-regulations.md
    faults: [4f, 71fd, E2b+]
  baltika.pdf: &russian
    source: kilimill/baltika public/rules.pdf
    rule: '^(?P<rule>\d{1,2}(?:\.\d{1,2})+)(?:[. ]+[А-ЯA-Z«]|\. *$)'
    reference: '(?:\bп\. ?|пункт\w* )(?P<number>\d+(?:\.\d+)+)'
  curtis.pdf:
    <<: *russian
    source: matrix-web/promo-curtis public/rules.pdf
    faults: [2.6.5.1, 2.6.5.2]
  c3w.md:
    source: c3wien/c3w-doku statuten.md
    rule: '^#+ § (?P<rule>\d+)|^(?P<item>\d+)\. '
    reference: '(?<!# )§ (?P<number>\d+)\b(?<!21)'
  datenanfragen.md:
    source: datenanfragen/verein satzung.md
    rule: '^(?:## |\*\*)(?P<rule>\d+(?:\.\d+)?)'
    reference: '(?<=[a-z] )(?P<number>\d+\.\d+)\b(?!\.\d)'
  doe.pdf:
    source: pjsavola/doe rules/rules.pdf
    rule: '^(?P<rule>\d{1,2}(?:\.\d{1,2})*) [A-Z][a-z]'
    reference: *section
  hyperloop.pdf:
    source: IlliniHyperloop/IlliniHyperloop.github.io docs/rules.pdf
    rule: '^(?P<rule>\d{1,2}) [A-Z]{3}'
    reference: *section
  rotak.pdf:
    source: Feathergunner/RoTaK rules/rules.pdf
    rule: *dotted_rule
    reference: '(?<=Abschnitt )(?P<number>\d+(?:\.\d+)*)'
  wca-it.md:
    <<: *wca
    source: thewca/wca-regulations-translations italian/wca-regulations.md
  angola.txt:
    source: Lehi-Innovation/boardgame-rules extracted/angola-rules.txt
    rule: '^(?P<rule>\d{1,2}(?:\.\d+)+)(?:\t *| +)[A-Z“](?!.*, which)'
    reference: &in_prose '(?:(?<=[(,;&] )|(?<=[a-z:] )|(?<=\())(?P<number>\d{1,2}(?:\.\d{1,3})+)(?![-\d]|\.\d)'
  blackbeard.txt:
    source: Lehi-Innovation/boardgame-rules extracted/blackbeard-rules.txt
    faults: [6.14, 6.28, 10.52]
    rule: '^\(?(?P<rule>\d{1,2}\.\d+)\)?[ \t]+[A-Z“]'
    reference: *in_prose
  falling-sky.txt:
    source: Lehi-Innovation/boardgame-rules extracted/falling-sky-the-gallic-revolt-against-caesar-rules.txt
    rule: &titled '^(?P<rule>\d{1,2}(?:\.\d+)+)[ \t]+[A-Z“]'
    reference: *in_prose
  golan.txt:
    source: Lehi-Innovation/boardgame-rules extracted/fab-the-bulge-rules.txt
    rule: *titled
    reference: *in_prose
  chess.html:
    source: ashishpapanai/chessJS rules.html
    rule: '^(?P<rule>\d{1,2}\.\d+) '
    reference: '(?:rticles?:? |\d,? (?:to|and|or) |[a-z\d], )(?P<number>\d{1,2}\.\d+)'
  rome.md:
    source: iamlogand/republic-of-rome-online game-data/rules (its chapters joined, without the READMEs)
    faults: [1.10.51, 4.01.01]
    rule: '^#+ (?P<rule>\d(?:\.\d+)+)\.? '
    reference: '\[(?P<number>\d(?:\.\d+)+)\]\('
  rome.pdf:
    source: SzieberthAdam/republic-of-rome-game-archive rules/official/2nd-ed-vg/RoR_Rules_V5_LowRes.pdf
    faults: [1.04.38, 1.07.05, 1.07.06, 1.07.07, 1.09.611, 1.10.82, 2.02.5, 2.2.411, 4.01.01, 4.02.1]
    rule: '^(?P<rule>\d(?:\.\d+)+) +[A-Z“]{2}'
    reference: *in_prose
  rome-hu.pdf:
    source: SzieberthAdam/republic-of-rome-game-archive rules/translation/1st-ed-ah/hu/Rome_Rules.pdf
    faults: [5.1, 7.2, 7.361, 7.371, 7.372, 9.421, 16.72]
    rule: '^\(?(?P<rule>\d{1,2}\.\d+) +[A-ZÁ-Ü][A-ZÁ-Ü ]'
    reference: *in_prose
held-out:
  chaotic.pdf:
    source: chaoticbackup/discordbot ComprehensiveRules.pdf (commit bb2bde6)
    rule: '^(?P<rule>\d{1,2}(?:\.\d+)+|[1-9]\d?(?=\. ))\.? *[A-Z“"]'
    reference: &not_version '(?<!\bv )(?<!Version: )(?:(?<=[(,;&] )|(?<=[a-z:] )|(?<=\())(?P<number>\d{1,2}(?:\.\d{1,2})+)(?![-\d]|\.\d)'
  handball.md:
    source: handball-referee/referee.app src/data/es (1.md to 18.md, joined)
    faults: ['8:78', '14:12']
    rule: '^#+ (?P<rule>\d+:\d+)'
    reference: '(?<![#\d])(?<!# )(?P<number>\d{1,2}:\d{1,2})(?!\d)'
  conti.md:
    source: mjfan80/conti-a-4-zampe-simulator regolamento.md
    rule: '^#+ (?P<rule>\d+\.\d+) '
    reference: 'Capitolo (?P<number>\d+\.\d+)'
  fief.txt:
    source: Lehi-Innovation/boardgame-rules extracted/fief-france-1429-rules.txt
    faults: [4.5]
    rule: &spaced '^[ \t]*(?P<rule>\d{1,2}(?:\.\d+)+)\.?[ \t]+\n?[✹\x07]? *(?:[A-Z“‘]|d’)'
    reference: *not_version
  hannibal.txt:
    source: Lehi-Innovation/boardgame-rules extracted/hannibal-rome-vs-carthage-rules.txt
    faults: [10.12]
    rule: *spaced
    reference: *not_version
  omaha.txt:
    source: Lehi-Innovation/boardgame-rules extracted/d-day-at-omaha-beach-rules.txt
    rule: *spaced
    reference: *not_version
  maze.html:
    source: robocup-junior/rescue-rules master/rules_maze.html (gh-pages)
    rule: '^(?P<rule>\d(?:\.\d+)*)\. +[A-Z]'
    reference: '(?:(?<=[a-z,] )|(?<=\())(?P<number>\d(?:\.\d{1,2})+)(?!\.?\d| ?[cm]?m\b|em)'
