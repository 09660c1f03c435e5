format: 1
id: quay
title: Quay
subtitle: Tolls and tides
credits: Made at the **kitchen** table.
language: en
labels: {note: Tip}
numbering: dotted
include:
  - rules.yaml
  - book.md
  - {file: goods.csv, delimiter: semicolon, encoding: utf-8, header: 1, columns: {title: Ware, ignore: Memo}}
print:
  {paper: a4, size: poker, landscape: false, margin: 5mm, bleed: 0mm, backs: duplex, flip: long,
   back_offset: "0mm,0mm", marks: edge, ink: full, min_text: 6pt, overflow: error, booklet: half, draft: false}
back: {title: Quay}
icons: {coin: art/coin.svg}
values:
  toll: 3
  code: 007
  fees: {barge: 1, clipper: 4}
  ports: [Hull, Leith, Bergen]
  ships: {barge: {hold: 2, speed: 1}, clipper: {hold: 1, speed: 3}}
units: {toll: [coin, coins], coins: [coin, coins]}
terms:
  master:
    {name: Harbour Master, short: HM, plural: Harbour Masters, article: the, kind: office,
     definition: Sets the tolls., not: [Port Master]}
phrases:
  manual: {full: Pay $to $coins., short: $coins to $to.}
cards:
  - title: Fog
    number: 12
    count: 2
    text: Pay $master.the $toll in $ports.or (see $tolls, 6.4 and Card 13). [coin] $$5, $code.
    short: Pay $master $toll.
    type: Weather
    cost: +1
    flavour: Grey all day.
    colour: "#1f5f9e"
    art: art/coin.svg
    Hit Points: 6.10
    tags: [wet, cold]
    template: scope
    back: none
    print: {size: 140x200mm, landscape: false, min_text: 7pt, overflow: continue, wording: full, summary: true}
  - id: customs
    title: Customs
    number: 13
    back: {title: Duty}
    template: clauses
    clauses:
      fine: {do: manual, with: {to: master, coins: 3}, ruling: A wreck pays too.}
      refund:
        do: manual
        with: {who: $fine.to, coins: $fees.barge}
        run_on: true
        full: If your hold is empty, $who returns $coins.
        short: $coins back.
        short_omits: The usual refund.
  - title: Reminder
    back: customs
    print: {quote: [{of: customs, clauses: [fine]}], wording: short, unless: [rough]}
  # Every key that cardgen has no use for is the card's own, whatever later releases call by that name.
  - {title: Own keys, text: "$this $deck $fog.cost $ports.2 $ports.count $ending $variants.dear.toll",
     deck: Blue, each: player, computed: no, shape: round, size: big, keywords: [a, b], this: x}
  - {title: Pirate, text: Take $toll., print: {when: [rough]}}
  - {id: this, title: That, count: 0}
  - {id: deck, title: Pile, count: 0}
base_rules:
  "6.4": {id: ending, title: End of the game, text: The game ends after ten rounds.}
  "6.5": Scoring
variants:
  dear:
    title: Dear ports
    short: Dear
    excludes: [free]
    patches:
      - {set: values.toll, to: 5}
      - {set: customs.fine.coins, to: 4, unless: [rough]}
  free:
    title: Free ports
    patches:
      - {replace: cards.reminder, with: {title: No tolls}}
      - {remove: customs.refund}
  rough:
    title: Rough seas
    requires: [dear]
    after: [dear]
    patches:
      - {insert: cards.gale, after: fog, with: {title: Gale, text: Lose a sail.}}
      - {insert: rules.storms, before: tolls, with: {number: none, title: Storms}, when: [dear]}
default_variants: []
