# All the words of the Twilight Struggle engine: its trace, questions and refusals, and how it shows a state.
# `ask_` marks a question, and `roll_for_` what a die is needed for.

# A turn (turns.py)
starts_face_up: Turn 1 begins. $card lies face up before $side.
starts_face_down: Turn 1 begins. $card lies face down before $side.
hand_size: The hand size on turn $turn is $cards.
deck_used_up: The deck is used up, so the discards are shuffled to make a new one.
too_few_cards: There are too few cards to fill the hand of $side.
era_joins_deck: The $eras cards join the deck. The discards stay out.
new_deck: The discards, the $eras cards and any that are left over make a new deck of $cards.
no_new_cards: No new cards join the deck on turn $turn.
no_hand_size_rule: This edition has no rule that gives the hand size.
share_item: $side $cards
too_late_to_deal: Cards are dealt before the turn's first headline. End the turn first.
acts_first: $side acts first.
too_late_to_claim: The initiative is claimed before the headlines, and this turn's have been played.
already_claimed: The initiative has been claimed already this turn.
holds_initiative: $side holds the initiative as turn $turn begins.
ask_any_claim: Is there a claim?
ask_claim: As $side leads by $vp, does it claim the initiative?
does_not_claim: $side leads by $vp but makes no claim.
claims: $side leads by $vp and claims the initiative.
first_card_limited: Its first card may go to $free, but not to $barred, nor to an event that changes influence.
may_open_with: It may open with $events.
void_for_use: A claimant’s first card may not be spent on $use. It has no effect, and the round is void.
void_for_event: A claimant’s first card may not be an event that changes influence. It has no effect, and the round is void.
ask_changes_influence: Does the event's own text place or remove influence?
already_played: $card has been played already this turn.
card_is_with_enemy: $card is with $enemy.
card_is_face_down: $card is face down, and cannot be played this turn.
hand_empty: The hand of $side is empty.
ask_card: Which card does $side play?
passes_face_down: $card passes to $enemy, face down.
ask_ops: How many Ops has that card ($card)?
players_resolve_card: The players resolve $card as its card says.
no_such_rule: This edition has no rule that does `$verb`.
headlines_are_over: The turn's headlines are over. End the turn first.
shows_headline_first: $side shows its headline before $enemy chooses (Space Race box $box).
headline_not_from_hand: A headline comes from the hand, and $card is no part of it.
headline_item: $side plays $card ($ops)
headlines_tie: "Headline $number: $headlines. The card of $side wins the tie and goes first."
headlines: "Headline $number: $headlines. The card of $side has more Ops and goes first."
rounds_are_over: Both players have had their $rounds. End the turn.
action_round: "Action Round $number of $most: $side plays $card for $use."
claimant_loses_ops: A claimant's first round may not change influence, so these Ops are lost.
last_turn: Turn $turn is the last. Final scoring follows it, as in the base game.
turns_face_up: $card turns face up for $side.
turn_begins: Turn $turn begins.
card_has_no_ops: A $card has no Ops to spend.
card_has_no_event: $card has no event.
ask_use: What is $card played for?
has_ops: $side has $ops to spend.
ask_ops_spent: How many Ops has the card that is spent?
pays_for_attempt: $side spends a card of $ops on box $number.
attempt_succeeds_without_roll: After $failures, it succeeds with no roll.
roll_for_box: Space Race box $number
attempt_succeeds: It needs $faces, rolls $face and succeeds.
attempt_fails: It needs $faces, rolls $face and fails.
too_few_ops_for_box: Space Race box $number needs $ops, and that card has fewer.
no_box_left: "There is no box left for $side: it has finished the Space Race."
reaches_box: $side reaches box $number.
coup_allowed: DEFCON $defcon allows a coup in $target. Resolve it as in the base game.
regions_closed: "Regions closed to realignment at DEFCON $defcon: $regions."
no_region_closed: DEFCON $defcon closes no region to realignment.
nothing_changes: Nothing changes in $target.
loses_influence: $loser loses $influence in $target.
lead_item: its lead
roll_for_realignment: $side in $target
realignment_roll_modified: $side rolls $face in $target, with $modifier for $reasons.
realignment_roll: $side rolls $face in $target.
target_in_closed_region: DEFCON $defcon closes $region, where $country lies.
target_without_influence: $country holds no influence of $enemy.
no_target_in_open_regions: "No country can be the target: no open region holds influence of $enemy. DEFCON $defcon closes $regions."
no_target: "No country can be the target: no open region holds influence of $enemy."
ask_target: Which country is the target?
ask_favoured_side: Whom does the region's net score favour?
nobody: nobody
region_is_level: The region is level, so nobody scores.
ask_vp: By how many VP?
scores: $side scores $vp.
ops_for_scoring: $side played the card, so it may spend $ops at once.
deck_gives: The deck gives $shares.
old_deck_gives: The old deck gives $shares.
new_deck_gives: The new deck gives $shares.
no_claim_first_turn: The first turn's initiative is fixed, so there is no claim.
cannot_claim_first_turn: The first turn's initiative is fixed, so no claim can be made.
no_claim_no_leader: Nobody leads on VP, so there is no claim.
cannot_claim_no_leader: Nobody leads on VP, so no claim can be made.
no_claim_leader_holds: The VP leader, $side, holds the initiative already, so there is no claim.
cannot_claim_leader_holds: The VP leader, $side, holds the initiative already, so no claim can be made.

# Wars (wars.py)
enemy_controlled_neighbours: "$modifier for enemy-controlled neighbours: $countries."
enemy_controlled_target: $modifier because $enemy controls $target itself.
modifier_for_every_war: Every war takes $modifier against an enemy-controlled target.
roll_for_war: the war on $target
ask_war: Which war is fought?
no_war: "No war is being fought: a war card names its target first."
war_has_no_side: "`$war_cards` does not say whose event $card is."
goes_to_war: "$card: $side goes to war against $target."
no_attacker: No country can attack $target, so this war has no attacker.
attacker_named: The attacker is $attacker.
earns: $side earns $prize.
forgoes_without_lead: With no lead in $attacker, $side forgoes $prize.
forgoes_without_attacker: With no attacker, $side forgoes $prize.
outcome_needs_control: That outcome is closed, as $side does not control $attacker.
outcome_needs_control_of_an_attacker: That outcome is closed, as $side does not control any attacker.
outcome_needs_lead: That outcome is closed, as $side has no lead in $attacker.
outcome_needs_lead_in_an_attacker: That outcome is closed, as $side has no lead in any attacker.
ask_outcome: What is $side left with in $target?
war_outcome: In $target, $loser loses $lost and $side is left with $amount.
back_military_ops: A war earns Military Ops only with a lead in the attacker.
back_vp: A war earns VP only with a win and a lead in the attacker.
ask_attacker: Which country is the attacker?
target_not_listed: "The target cannot be $country: it must be $countries."
target_too_stable: "The target cannot be $country: it must be a country of stability $stability."
war_won: The roll is $face. It takes $faces, so the war is won.
war_lost: The roll is $face. It takes $faces, so the war is lost.
war_won_modified: The roll is $face, modified to $total. It takes $faces, so the war is won.
war_lost_modified: The roll is $face, modified to $total. It takes $faces, so the war is lost.
option_keep: "keep: $influence"
option_stability: "stability: $influence"
option_foothold: "foothold: $influence"
attacker_not_listed: "The attacker cannot be $country: it must be $countries."
attacker_not_listed_at_all: "The attacker cannot be $country: the card names only $target itself."
attacker_not_neighbour: "The attacker cannot be $country: it must be a neighbour of the target."
attacker_not_neighbour_at_all: "The attacker cannot be $country: it must be a neighbour of the target, and $target has none."
attacker_not_unstable_neighbour: "The attacker cannot be $country: it must be a neighbour of stability $stability outside $region."
attacker_not_unstable_neighbour_at_all: "The attacker cannot be $country: it must be a neighbour of stability $stability outside $region, and $target has none."

# A state, what is pending, and the tables (view.py)
view_face_up: $side, face up
view_face_down: $side, face down
view_turn: Turn
view_defcon: DEFCON
view_vp: VP
view_vp_lead: $leader by $vp
view_level: level
view_first_to_act: First to act
view_by_claim: $side, by a claim
view_deck: Deck
view_discards: Discards
view_cards_aside: $era cards aside
pending_end_of_turn: End of turn
pending_turns_face_up: $card turns face up.
view_hand: $side hand
view_rounds_taken: $side rounds taken
view_ops: $side Ops to spend
view_military_ops: $side Military Ops
view_space_race: $side Space Race
view_box_and_failures: box $box, $failures
view_box: box $box
view_control: $side $held (control)
view_influence: $side $held
view_empty: empty
pending_now: Now
pending_ops: $side may spend $ops.
pending_first_card: $side opens with a card that does not change influence.
pending_first_action_round: First Action Round
pending_certain_attempt: $side reaches box $box with no roll.
pending_next_attempt: Next Space Race attempt
too_many_attempts: Box $box can take more than $limit attempts.
too_many_columns: It would have more than $limit columns.

# Impossible states (state.py)
invalid_turn: "There is no turn $turn: the turns run from 1 to $last_turn."
invalid_defcon_game_over: At DEFCON $defcon the game is over.
invalid_defcon: "There is no DEFCON $defcon: it runs from $worst to $best."
invalid_box: The Space Race ends at box $last, so there is no box $box.
invalid_failures: There is no box left at which $side can have failed.
invalid_rounds: The players take Action Rounds in turn, so neither can be more than one ahead.
invalid_claim: The initiative cannot be claimed in this edition.
invalid_in_play: "A run cannot start in the middle of a card: leave `in_play` out."
leave_it_out: Leave it out.
invalid_played: "`played` lists `$card`, which is not a card that the kit names. $hint"
