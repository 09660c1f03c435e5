# What KREMLIN's Card 68 does at once, with no engine in Python. test_proofs.py holds it against the kit.
title: Card 68 in words
units: {sp: SP, crosses: [cross, crosses]}
terms:
  party_chief: {name: Party Chief, kind: post, article: the}
  kgb_head: {name: KGB Head, kind: post, article: the}
  foreign_minister: {name: Foreign Minister, kind: post, article: the}
  defense_minister: {name: Defense Minister, kind: post, article: the}
  ideology_chief: {name: Ideology Chief, kind: post, article: the}
  industry_minister: {name: Industry Minister, kind: post, article: the}
  economy_minister: {name: Economy Minister, kind: post, article: the}
  sport_minister: {name: Sport Minister, kind: post, article: the}
  candidate: {name: Candidate, kind: post}
  people: {name: People, kind: post, article: the}
  siberia: {name: Siberia, kind: post}
  wall: {name: Kremlin Wall, kind: post, article: the}
  purge_phase: {name: Purge Phase, kind: phase}
  spy_investigation_phase: {name: Spy Investigation Phase, kind: phase}
state:
  phase: {one_of: phase}
  men:
    each: [m0, m1, m2, m3, m4, m5, m6, m7, m8, m9]
    has:
      at: {one_of: post, start: people}
      age: {start: 50, min: 0}
      illness: {min: 0}
      sanatorium: flag
      suspicion: {min: 0}
      declared: {min: 0}
verbs:
  answer:
    takes: {against: post}
    full: Play against a purge of $against.
    does: require(against in [man.at for man in state.men], "That office is vacant.")
  holders:
    takes: {who: list of post, then: effect}
    full: $who $then.third_person.
    also: [$who each $then.]
    does: |
      for man in [man for man in state.men if man.at in who]:
          memo.man = man
          then()
  age:
    takes: {sp: number}
    full: Age $sp.
    does: memo.man.age += sp
  suspect:
    full: Take a suspicion marker.
    does: memo.man.suspicion += 1
  banish:
    takes: {to: post}
    full: Go to $to with no declared IP.
    does: |
      memo.man.at = to
      memo.man.declared = 0
      memo.man.sanatorium = False
  recall:
    takes: {crosses: number}
    full: If he is in the Sanatorium, he sheds $crosses and leaves it.
    does: |
      if memo.man.sanatorium:
          memo.man.illness -= crosses
          memo.man.sanatorium = False
  retire:
    takes: {years: number, to: post}
    full: Members aged $years or more retire to $to.
    does: |
      for man in state.men:
          if man.age >= years and man.at not in ["candidate", "people", "siberia", "wall"]:
              man.at = to
              man.declared = 0
              man.sanatorium = False
cards:
  - id: card_68
    title: The Coup Fails
    text: |
      Play in any Purge Phase. Play against a purge of the Party Chief. Begin the Spy Investigation Phase.
      The Party Chief ages **3 SP**. If he is in the Sanatorium, he sheds a cross and leaves it.
      The Economy Minister ages 1 SP.
      The KGB Head and the Defense Minister each age 10 SP and go to Siberia with no declared IP.
      The Foreign Minister ages 5 SP and takes a suspicion marker.
      Then members aged 96 or more retire to the Kremlin Wall.
