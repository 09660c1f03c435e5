# All the words of KREMLIN's engine: its trace, questions and refusals, and how it shows a state.
# `ask_` marks a question, and `roll_for_` what a die is needed for.

# Moving, ageing and voting (actions.py)
vacant_office_skipped: The office of $office is vacant, so it is skipped.
man_with_office: $office $man
ages: $man ages $sp, to $age.
only_chief: $chief is now the only $office.
elder_on_tie: $men tie in age; $elder is the elder.
ask_elder: $men are the same age. Whose card prints the greater age?
nobody: nobody
one_chief_attacked: Of the two Chiefs, only $man is attacked.
must_vote: $man must vote $vote.
chiefs_cast_no_vote: $voters differ, and cast no vote.
chiefs_cast_one_vote: $voters agree, and cast one vote.
votes_counted: "$first: $for_first. $second: $for_second."
game_over: The game is over.
phase_comes_first: The $phase comes first. $pending
funeral_comes_first: There is no $office, so the $phase comes first.
count_as_elder: On a tie in age, $who counts as older than $than.
aim_at_one_chief: From now on an attack must name one Chief.
decide_jointly: From now on the Chiefs act only if they agree.
age_together: What the Chiefs do together ages each of them in full.
becomes: $man becomes $office.
becomes_candidate: $man becomes a $office.
becomes_by_age: $man becomes $office, by age.
becomes_by_age_candidate: $man becomes a $office, by age.
becomes_at_no_cost: $man becomes $office, at no cost.
becomes_by_nomination: $man becomes $office, by nomination.
becomes_second_chief: $man becomes $office beside $chiefs.
goes: $man goes to $place.
goes_keeping_ip: $man goes to $place and keeps his declared IP.
goes_losing_ip: $man goes to $place and loses his declared IP.
returns: $man returns to $place.
returns_keeping_ip: $man returns to $place and keeps his declared IP.
retires: $man is $age and retires to $place.
takes_own_life: $man takes his own life and goes to $place.
is_killed: $man is killed and goes to $place.
dies: $man dies and goes to $place.
ask_cast_vote: How does $voter vote on the guilt of $man?
ask_cast_ballot: How does $voter vote on the nomination of $man?
vote_guilty: guilty
vote_innocent: innocent
vote_yea: yea
vote_nay: nay
ask_agree_to_purge: Do $chiefs both agree to purge $man?
agree_to_purge: $chiefs agree to purge $man.
disagree_to_purge: $chiefs do not agree to purge $man.
ask_agree_to_try: Do $chiefs both agree to try $man?
agree_to_try: $chiefs agree to try $man.
disagree_to_try: $chiefs do not agree to try $man.
ask_agree_to_investigate: Do $chiefs both agree to open an investigation of $man?
agree_to_investigate: $chiefs agree to open an investigation of $man.
disagree_to_investigate: $chiefs do not agree to open an investigation of $man.
ask_agree_to_close_investigation: Do $chiefs both agree to close the investigation of $man?
agree_to_close_investigation: $chiefs agree to close the investigation of $man.
disagree_to_close_investigation: $chiefs do not agree to close the investigation of $man.
ask_agree_to_move: Do $chiefs both agree to move $man?
agree_to_move: $chiefs agree to move $man.
disagree_to_move: $chiefs do not agree to move $man.
ask_agree_to_rehabilitate: Do $chiefs both agree to rehabilitate $man?
agree_to_rehabilitate: $chiefs agree to rehabilitate $man.
disagree_to_rehabilitate: $chiefs do not agree to rehabilitate $man.

# Card 68 and its variations (coup.py)
coup_is_past: The coup has already taken place, and a game has only one.
wrong_phase: The card is played in the $phase, not in the $current.
purged_office_vacant: The card answers a purge of $office, and that office is vacant.
wrong_purge: The card answers only a purge of $office, not one of $target.
card_after_roll: The card must be played before the die is rolled.
card_answers_purge: The card answers a purge of $office $target.
plot_office_vacant: One faction must control $offices, but the office of $office is vacant.
plot_ip_tied: "One faction must control $offices, but nobody controls $man: the IP on him is tied."
plot_no_ip: "One faction must control $offices, but nobody controls $man: no IP is declared on him."
controls_item: $faction controls $man
plot_divided: One faction must control $offices, but $control.
faction_controls: $faction controls $men.
returns_to_office_cured: $man sheds $crosses and returns to office.
returns_to_office: $man returns to office.
takes_suspicion: $man takes a “?”.
roll_for_suicide: the suicide
rolls_odd: "The d$die shows $roll, which is odd: $office."
rolls_even: "The d$die shows $roll, which is even: $office."
die_picks_office: "The d$die shows $roll: $office."
must_try: $prosecutor must try $accused in the $phase.
must_vote_guilty: $men must vote Guilty.
may_vote_freely: $men may vote either way.
promotion_offered: $man will have first choice of promotion in the $phase.
promotion_lapses: No promotion is open to $man, so his first choice lapses.
decline: decline
office_not_vacant: The office of $office is not vacant.
ask_promotion: Which office does $man take?
declines_promotion: $man declines his promotion.
nominations_ordered: $chiefs will fill the vacant offices by nomination in the $phase.
ask_accept_nominee: Does $chief accept $nominee as $office?
rejects_nominee: $chief rejects $nominee as $office.
office_closes: The office of $office closes for good.
ask_redraw: Does $faction replace its discarded Purge card?
discards_and_draws: $faction discards a Purge card against $office and draws another card.
discards_purge_card: $faction discards a Purge card against $office.
new_titles: A Chief is now called $chiefs, and every other member $members.
changes_card: $man changes card, and keeps all his markers.
sheds_stress: $man sheds $sp, to $age.
wave_separately: From now on each Chief waves on his own.
wait_for_both_to_go: No successor is nominated while either Chief remains.
win_by_collapse: If an open office cannot be filled, the Chiefs win.

# The phases (phases.py)
ask_purge_target: Who is the target of a purge by $purgers?
purge_announced: A purge of $target is announced by $purgers.
no_purge_attempted: No purge is attempted.
purge_already_rolled: The die has already been rolled for this purge.
roll_for_purge: the purge of $target
purge_roll_succeeds: "The roll is $shown against $needed: the purge succeeds."
purge_roll_fails: "The roll is $shown against $needed: the purge fails."
purge_foiled: The purge fails, and the $phase ends.
no_purge_announced: No purge has been announced.
die_shows: The d$die shows $roll.
purge_not_foiled: The purge succeeds, and the card does nothing more.
ask_victim: At whom is the attempt aimed?
ask_killed: Does the attempt kill $victim?
nobody_killed: Nobody is killed.
trial_lapses: The trial of $man lapses.
nobody_dies: He was not found guilty, so nobody dies.
ask_accused: Who is put on trial by $prosecutors?
no_trial_held: No trial is held.
is_tried: $accused is tried by $prosecutors.
ask_alibi: Does an Alibi card clear $accused?
alibi_clears: An Alibi card clears $accused.
acquitted: $accused is acquitted.
found_guilty: $accused is found guilty.
trial_comes_first: The trial of $man comes before any other business.
no_investigator: Nobody who could investigate is active.
ask_investigated: Whose investigation is opened or closed?
loses_suspicion: $man loses his “?”.
ask_who_falls_ill: Who takes a cross from the health table?
falls_ill: $man now has $crosses.
one_chief_remains: $chief remains, so no successor is nominated.
no_commission: The office of $office is held, so no commission meets.
no_chair: Nobody is active to chair the commission, so the office stays vacant.
ask_nominee: Whom does $chair nominate?
nominates: $chair nominates $nominee.
ask_who_moves: Who is moved by $chiefs?
office_closed: The office of $office is closed.
ask_move_to: Where does $man go?
office_cannot_be_filled: Nobody is left to be $office, so the game ends.
won_by_chiefs: The game is won by $chiefs, for $winners.
won_for_no_faction: The game is won by $chiefs, for no faction.
ask_who_rehabilitated: Who is rehabilitated?
ask_who_sponsors: Who sponsors $man?
chiefs_wave_separately: Each Chief tries to wave on his own.
does_not_wave: $chief does not wave.
waves: "$chief waves: $faction now has $waves."
waves_for_no_faction: $chief waves, but no faction controls him.
game_won: The game is won by $winners.
roll_for_wave: the wave of $chief
rolls_to_wave: $chief needs $needed and rolls $roll.

# A state, and what is pending (view.py)
view_closed: Closed
view_purge_cards: Purge cards
view_waves: Waves
view_game_over: Game over
view_won: won by $winners
view_age: age $age
view_sanatorium: in the Sanatorium
view_suspicions: $suspicion × “?”
view_suspicion: “?”
view_ip: IP $declared
view_new_card: new card
pending_trial: $prosecutor must try $man before any other business.
pending_must_vote_guilty: $man must vote Guilty.
pending_lighter_sentence: If guilty, $man goes to $to.
pending_stress_on_acquittal: An acquittal ages $man $sp.
pending_suicide: If $man is guilty, a d$die may send him to $place.
pending_nominations: $chief nominates for each vacant office, and $other may object.
pending_nominations_by_one_chief: The vacant offices are filled by nomination, oldest first, with nobody to object.
pending_promotion: $man has first choice of a free promotion to $to.

# Impossible states (state.py)
invalid_seat: "`levels` has no seat for $seat."
invalid_levels: The value `levels` must seat each office and `$candidate` once.
invalid_phases: The value `phases` must list each phase once.
invalid_repeated_name: $count politicians are called $typed; each needs a name of his own.
invalid_name: A politician cannot be called $typed, which is an answer in choices.
invalid_repeated_card: $count politicians have a card of $name.
invalid_card: $man cannot have the card `$card`; politicians' are $profiles.
invalid_illness: With $crosses, $man is dead and belongs in $wall.
invalid_sanatorium: $man cannot be both in $at and in the Sanatorium.
invalid_age: $man cannot be younger than his printed age of $printed_age.
invalid_co_chief: $man has `co_chief`, but is not at `$chief`.
invalid_overfull_seat: $men are at `$seat`, which has room for $room in this edition.
invalid_two_co_chiefs: Only the Chief who joined the other has `co_chief`.
invalid_closed_office: This edition never closes the office of $office.
invalid_holder_of_closed_office: The coup has closed the office of $office, so nobody can hold it.
invalid_unknown_politician: No politician is called $names.
invalid_owed: Nothing can be owed to `$clause` in this edition.
invalid_purge_phase: A purge cannot be under way in the $phase.
invalid_purge_target: $target has no seat, so he cannot be purged.
invalid_purger: $man is not an active member, so he cannot purge.
invalid_winners: There are `winners`, but `game_over` is not set.
