# Twilight Struggle's wars as the base game has them. test_proofs.py supplies the kit's map.yaml.
title: Wars in words
include: [map.yaml]
units: {vp: VP, ops: [Military Op, Military Ops]}
terms:
  us: {name: US, article: the}
  ussr: {name: USSR, article: the}
state:
  vp: number
  players:
    each: [us, ussr]
    has: {military_ops: {min: 0}}
  countries:
    each: $map
    has: {us: {min: 0}, ussr: {min: 0}}
verbs:
  as_side:
    takes: {side: player}
    full: This is the war of $side.
    does: memo.side = side
  invade:
    takes: {targets: list of country}
    full: Invade $targets.or.
    does: memo.target = choose("target", "Which country is the target?", targets)
  invade_unstable:
    takes: {levels: list of number}
    full: Invade any country of stability $levels.or.
    does: |
      targets = [country for country in state.countries if country.stability in levels]
      memo.target = choose("target", "Which country is the target?", targets)
  neighbours:
    takes: {modifier: number}
    full: Add $modifier for each neighbour or adjacent superpower that the enemy controls.
    does: |
      side = memo.side or you
      enemy = [player for player in state.players if player != side][0]
      held = [n for n in memo.target.neighbours if getattr(n, enemy) - getattr(n, side) >= n.stability]
      memo.modifier = modifier * (len(held) + int(memo.target.superpower == enemy))
  target_itself:
    takes: {modifier: number}
    full: Add $modifier if the enemy controls the target.
    does: |
      side = memo.side or you
      enemy = [player for player in state.players if player != side][0]
      if getattr(memo.target, enemy) - getattr(memo.target, side) >= memo.target.stability:
          memo.modifier += modifier
  modified_roll:
    takes: {die: die}
    full: Roll a $die with those modifiers.
    does: memo.roll = roll(die) + memo.modifier
  score:
    takes: {vp: number}
    full: Score $vp.
    does: state.vp += vp if (memo.side or you) == "us" else -vp
  take_over:
    full: Replace the enemy’s influence in the target with your own.
    does: |
      total = memo.target.us + memo.target.ussr
      for player in state.players:
          setattr(memo.target, player, total if player == (memo.side or you) else 0)
  earn:
    takes: {ops: number}
    full: Earn $ops.
    does: (memo.side or you).military_ops += ops
values:
  stakes: Replace the enemy’s influence in the target with your own
  around: Add −1 for each neighbour or adjacent superpower that the enemy controls.
  throw: Roll a d6 with those modifiers.
cards:
  - id: korean_war
    text: This is the war of the USSR. Invade South Korea. $around $throw On 4–6, score 2 VP and $stakes. Earn 2 Military Ops.
  - id: arab_israeli_war
    text: >
      This is the war of the USSR. Invade Israel. $around Add −1 if the enemy controls the target.
      $throw On 4–6, score 2 VP and $stakes. Earn 2 Military Ops.
  - id: indo_pakistani_war
    text: Invade India or Pakistan. $around $throw On 4–6, score 2 VP and $stakes. Earn 2 Military Ops.
  - id: brush_war
    text: Invade any country of stability 1 or 2. $around $throw On 3–6, score 1 VP and $stakes. Earn 3 Military Ops.
  - id: iran_iraq_war
    text: Invade Iran or Iraq. $around $throw On 4–6, score 2 VP and $stakes. Earn 2 Military Ops.
