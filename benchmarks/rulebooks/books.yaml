# The books that are measured, with their model-written labels. The readers were developed on `tuning` alone.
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
