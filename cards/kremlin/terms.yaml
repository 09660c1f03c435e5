units:
  sp: SP
  crosses: [cross, crosses]
  waves: [wave, waves]

terms:
  party_chief:
    name: Party Chief
    short: PC
    article: the
    kind: office
    definition: The head of the Politburo, who waves at the parade.
  kgb_head:
    name: KGB Head
    short: KGB
    article: the
    kind: office
    not: [KGB Chief, Head of the KGB]
    definition: First in rank on the $first_level, and first in line to purge.
  foreign_minister:
    name: Foreign Minister
    short: FM
    article: the
    kind: office
    definition: A member of the $first_level, who chairs the Funeral Commission.
  defense_minister:
    name: Defense Minister
    short: DM
    article: the
    kind: office
    not: [Defence Minister]
    definition: A member of the $first_level, and first in line to prosecute.
  ideology_chief:
    name: Ideology Chief
    short: IC
    article: the
    kind: office
    not: [Ideology Minister]
    definition: First in rank on the $second_level.
  industry_minister:
    name: Industry Minister
    short: IM
    article: the
    kind: office
    definition: A member of the $second_level.
  economy_minister:
    name: Economy Minister
    short: EM
    article: the
    kind: office
    definition: A member of the $second_level, who plays Yeltsin’s part in the coup.
  sport_minister:
    name: Sport Minister
    short: SM
    article: the
    kind: office
    not: [Sports Minister]
    definition: The lowest in rank of the Politburo.

  candidate:
    name: Candidate
    article: a
    kind: place
    definition: A politician next in line for the Politburo. He has no vote.
  people: {name: People, article: the, kind: place, definition: The politicians in play who have no seat.}
  siberia: {name: Siberia, kind: place, definition: Where the purged and the convicted go.}
  wall: {name: Kremlin Wall, short: Wall, article: the, kind: place, definition: Where the dead and the retired go.}

  top_level: {name: Top Level, kind: level}
  first_level: {name: 1st Level, article: the, kind: level, not: [Level One, Level 1]}
  second_level: {name: 2nd Level, article: the, kind: level, not: [Level Two, Level 2]}
  candidate_level: {name: Candidates, article: the, kind: level}

  cure_phase: {name: Cure Phase, article: the, kind: phase}
  purge_phase: {name: Purge Phase, article: the, kind: phase}
  spy_investigation_phase:
    name: Spy Investigation Phase
    short: Spy Phase
    article: the
    kind: phase
    definition: The part of the turn in which suspects are marked and tried.
  health_phase: {name: Health Phase, article: the, kind: phase}
  funeral_commission_phase: {name: Funeral Commission Phase, article: the, kind: phase}
  replacement_phase: {name: Replacement Phase, short: Replacement, article: the, kind: phase, not: [Promotion Phase]}
  rehabilitation_phase: {name: Rehabilitation Phase, article: the, kind: phase}
  parade_phase: {name: Parade Phase, article: the, kind: phase}

  president: {name: President, kind: title}
  cabinet_minister: {name: Cabinet Minister, kind: title}

  stress_point:
    {name: stress point, short: SP, definition: A year added to a politician’s age.}
  influence_point:
    name: influence point
    short: IP
    definition: A faction’s hold on a politician. The faction with the most declared on him controls him.
  sanatorium:
    {name: Sanatorium, definition: "Where a sick politician rests. He keeps his seat, but cannot act or vote."}
