# An odds-column combat table, with a shift for terrain and a modifier to the die.
title: Ridge
terms:
  repulsed: {name: Repulsed, short: R, kind: result}
  exchange: {name: Exchange, short: EX, kind: result}
  routed: {name: Routed, short: D, kind: result}
values:
  # For each roll from 1 to 6, under the least odds that the column takes.
  combat:
    "1": [repulsed, repulsed, repulsed, exchange, exchange, routed]
    "2": [repulsed, repulsed, exchange, exchange, routed, routed]
    "3": [repulsed, exchange, exchange, routed, routed, routed]
    "4": [exchange, exchange, routed, routed, routed, routed]
state:
  result: {one_of: result, start: none}
  target: {one_of: areas, start: Ridge}
  areas:
    each: {table: terrain}
    has: {attackers: {min: 0}, defenders: {min: 0}}
  air_support: flag
verbs:
  find_odds:
    full: Divide the attackers next to the target by its defenders, and round down.
    does: |
      attackers = sum([area.attackers for area in state.target.neighbours])
      require(state.target.defenders > 0, "Nobody defends it.")
      memo.odds = attackers // state.target.defenders
      require(memo.odds >= 1, "An attack needs at least even odds.")
  shift:
    full: Shift left by the target’s cover.
    does: |
      columns = sorted([int(odds) for odds in values.combat])
      memo.odds = max(columns[0], min(memo.odds, columns[-1]) - state.target.cover)
  fight:
    takes: {die: die, bonus: number}
    full: Roll a $die on that column, at $bonus with air support.
    does: |
      column = values.combat[str(memo.odds)]
      state.result = column[min(roll(die) + (bonus if state.air_support else 0), len(column)) - 1]
  on_result:
    takes: {result: result, then: effect}
    full: If the result is $result, $then.
    does: |
      if state.result == result:
          then()
  defenders_lose:
    takes: {steps: number}
    full: The defenders lose $steps.
    does: state.target.defenders -= steps
units: {steps: [step, steps]}
rules:
  - id: terrain
    title: Terrain
    tables:
      - head: [Area, Cover, Neighbours]
        rows:
          - [Ridge, 1, "Farm, Ford"]
          - [Farm, 0, "Ridge, Ford"]
          - [Ford, 0, "Ridge, Farm, Town"]
          - [Town, 2, Ford]
  - id: attack
    title: An attack
    steps:
      - Divide the attackers next to the target by its defenders, and round down.
      - Shift left by the target’s cover.
      - Roll a d6 on that column, at +1 with air support.
      - If the result is Exchange, the defenders lose a step.
      - If the result is Routed, the defenders lose 2 steps.
    tables:
      - {title: Results by odds, of: combat}
      - {title: Three to one on the ridge, odds: attack}
states:
  three_to_one: {areas: {Ridge: {defenders: 3}, Farm: {attackers: 5}, Ford: {attackers: 5}}}
