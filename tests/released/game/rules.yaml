rules:
  - number: 1
    title: Sailing
    rules:
      - id: tolls
        title: Tolls
        text: Pay the $master *before* you sail.
        summary: Pay first, then sail.
        steps: [Choose a ship., Move it.]
        quote: [customs]
        tables:
          - {title: Fees, head: [Ship, Fee], of: fees}
          - {head: [Ship, Speed], of: ships, columns: [speed], summary: false}
          - {head: [Tide, Depth], rows: [[Low, 1], [High, 3]]}
        figures: [customs]
        note: Tolls keep the leader in reach.
        ruling: A ship pays once a turn.
      - title: Last round
        replaces: ["6.4"]
        adds_to: ["6.5"]
        # cardgen-ignore: unknown-rule it is in the first edition
        text: The game ends when nobody can pay (1.1). It once ended as in rule 9.4.
