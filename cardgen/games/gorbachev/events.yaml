# All the words of the Gorbachev engine: its trace, questions and refusals, and how it shows a state.
# `ask_` marks a question, and `roll_for_` what a die is needed for.

# Moving markers, and a Coup (moves.py)
coup_comes_first: "Settle the $coup first: $marker is in $box."
ask_arrow: Which way is the card's next arrow?
no_more_arrows: The card has no more arrows.
ask_marker_down: Which marker moves down?
ask_marker_up: Which marker moves up?
no_clause_to_move_by: "This edition has no clause with `do: $verb` to move a marker by."
ask_penalty: By the full rules, which marker moves down for it next?
moves_down: $marker moves down to $box.
stays_in_top_box: $marker is in its top box, and stays there.
moves_up: $marker moves up to box $box.
mvd_blocks: $mvd in box $box blocks $marker.
ask_mvd_spent: By the full rules, is the $mvd unit spent?
mvd_stays: The $mvd unit stays.
mvd_spent: The $mvd unit is spent.
meets_pravda: $marker needs a roll of at least $needed to pass the $pravda in box $box.
roll_for_pravda: $marker against $pravda
pravda_holds: The $pravda holds, and $marker stays in box $box.
pravda_removed: The $pravda is removed.
would_meet: $marker would meet $piece in box $box.
no_marker_would_meet: No marker has $piece in the next box down.
no_vremya_on_map: There is no $vremya marker on the map to change a roll with.
no_vremya_on_path: There is no $vremya marker on $path.
ask_path_of_roll: On which $path_term is the roll made?
roll_for_path: a roll on $path
die_shows: The die shows $face.
option_keep_roll: Keep the $face
option_change_roll: Make it $to
ask_vremya: Spend a $vremya marker to change the $face?
vremya_spent: "You spend a $vremya marker: the $face becomes a $to."
too_far_for_coup: From box $box, $marker cannot set off a $coup in one move.
no_coup_due: No $coup is due, and no marker is one move away from setting one off.
ask_coup_marker: Which marker sets off the $coup?
suppose_moves_down: Suppose that $marker moves down.
coup_breaks_out: With $marker in $box, a $coup breaks out.
ask_coup_result: Roll for the $coup by the full rules. How does it end?
option_fizzles: It fizzles
option_succeeds: It succeeds
coup_fizzles: The $coup fizzles.
no_box_to_retreat_to: There is no safe box $box for $marker to retreat to.
retreats: $marker retreats to box $box.
no_support_left: No $politician is left in $support.
ask_defectors: How many go over to $opposition? At least $least must, of $count.
gains_efforts: You gain $efforts.
no_kgb_to_discard: You have no $kgb to discard.
discards_kgb: You discard $kgb, and gain nothing by it.
politicians_defect: $support loses $politicians to $opposition.
option_down: down
option_up: up
option_done: done
option_earn: earn
cannot_go_lower: A $face on a d$sides cannot go lower.
cannot_go_higher: A $face on a d$sides cannot go higher.
coup_succeeds: The $coup succeeds. You lose.
coup_succeeds_after_all: The $coup succeeds after all. You lose.

# A Turn (turns.py)
no_box_to_start_in: There is no safe box $box for $marker to start in.
starts_in_box: $marker starts in box $box.
deck_set_up: The deck holds $cards. Set up the rest by the full rules.
no_card_left: There is no card left to draw.
draws_card: You draw the top card. It is $season $year.
ask_keep_efforts: By the full rules, do you keep your $efforts?
loses_efforts: You lose $efforts left over.
ask_whereabouts: By the full rules, where is $leader now?
whereabouts: $leader is $where.
ask_deserters: By the full rules, how many of the $count in $support desert you?
nobody_deserts: Nobody deserts you.
election_is_past: "There is no election: $president has already won it."
election_not_due: "There is no election: it belongs to $season $year alone."
roll_for_election: the election
elected: "The die shows $face: $president is elected."
play_goes_on: "With $cards left, play goes on: $again."
game_ends: No card is left, so the game ends.
too_soon_to_score: It is too soon to score, with $cards left.
ask_victory: Count your victory points by the full rules. Have you won?
wins: You win.
loses_on_points: You lose on points.
ask_season: With which season does $track begin?
ask_year: Which year does $track show for this $season?
ask_spend: You have $efforts. Spend on which marker, or earn more?
rival_may_block: $rival may block you on $path.
rival_not_in_way: $rival is not in your way.
too_few_efforts: An attempt takes $efforts, and you have $count.
no_box_above: There is no box above $marker.
ask_blocked: $rival is on $path. By the full rules, does he block you?
rival_blocks: $rival blocks you on $path.
spends_efforts: You spend $efforts on $marker.
ask_works: By the full rules, does it work?
attempt_fails: It fails.
ask_earn: How do you earn more ${effort}s?
stops_earning: You stop at $efforts.
makes_speech: $gorbachev makes a speech.
spends_kgb: You spend $kgb.
no_unit_left: You have no $unit unit left.
ask_unit: Which kind of unit do you give up?
ask_units: How many, of your $held?
gives_up_units: You give up $count of your $unit units.
releases_ally: You let a $warsaw_pact ally go.
doctrine_limits: $doctrine is in force, and limits your concessions.
doctrine_does_not_limit: $doctrine is in force, and does not limit your concessions.
ask_concession_allowed: By the full rules, does $doctrine allow this concession?
concession_ruled_out: This concession is ruled out while $doctrine is in force.
cannot_make_speech: $gorbachev cannot make a speech while he is $where.
too_few_kgb: That takes $kgb, and you have $count.
no_units_left: You have no $army or $nuke unit left to give up.
no_ally_left: You have no $warsaw_pact ally left to let go.
ask_bonus: Which marker do you cash in?
keeps_rotated: You keep $assets rotated.
no_bonus_left: There is no bonus left to take.
turns_upright: You turn $marker upright.
places_demonstrations: You place $demonstrations on the map.
ask_vremya_path: Where does the $vremya marker go?
places_vremya: You place $vremya on $path.
ask_mvd_path: On which $path_term does the $unit unit go?
ask_mvd_box: In which box of $path?
places_mvd: You place $mvd in box $box of $path.
no_bonus_below_top: "There is no bonus for $marker: it is not in box $top."
no_bonus_upright: "There is no bonus for $marker: it is not rotated."
no_bonus_without_room: "There is no bonus for $marker: you control no box where $mvd may stand."
mvd_not_on_path: $mvd cannot stand on $path.
no_free_box: You control no box without a $pravda on $path.
mvd_not_in_moscow: $mvd cannot stand in $moscow.
box_not_controlled: You do not control box $box of $path.
mvd_not_with_pravda: $mvd cannot share box $box with a $pravda marker.
ask_efforts_for_card: How many ${effort}s does the card, after any cut for an absence, give?
ask_efforts_for_speech: How many ${effort}s does the speech, by the full rules, give?
ask_efforts_for_treaty: How many ${effort}s does the treaty, by the full rules, give?
ask_efforts_for_ally: How many ${effort}s does that, by the full rules, give?

# A state, what is pending, and the table (view.py)
view_efforts: ${effort}s
view_demonstrations: Pro-government demonstrations
view_armies: $army units
view_nukes: $nuke units
view_allies: $warsaw_pact allies
view_cards_left: Cards left
view_date: $season $year
view_before_first_card: before the first card
view_box_rotated: box $box, rotated
box_name: box $box
view_doctrine: Doctrine
view_elected_president: Elected president
view_game: Game
pending_coup: Settle it for $marker.
pending_bonus: You may cash in $marker.
pending_election: Hold the election.
view_pravda: a $pravda $number in box $box
view_mvd: $count $mvd in box $box
view_vremya: $count $vremya
too_many_columns: It would have more than $limit columns.
view_alone: Alone
view_with_vremya: With $vremya
view_always: always
view_never: never
view_result_playing: in play
view_result_overthrown: "lost: overthrown"
view_result_won: won
view_result_lost: lost on points

# Names, and impossible states (state.py)
marker_name: the $name marker
path_name: the $name $path_term
invalid_result: "The game is over: the state has `result: $result`."
invalid_marker: $marker is not on this edition's map.
invalid_missing_marker: "$marker is missing: give its box under `$key`."
invalid_box: "$marker cannot be in box $box: its boxes run from $first to $last."
invalid_two_coups: "$names cannot set off a $coup together: each is settled at once."
invalid_box_of_path: "`$key` names box $box of $path, whose own boxes run from $first to $last, outside $moscow."
invalid_pravda: a $pravda marker cannot bear the number $number, which a d$sides never shows.
invalid_mvd_with_pravda: $mvd cannot share box $box of $path with a $pravda marker.
invalid_cards_left: there cannot be $cards_left cards left of $deck.
invalid_date: give both `season` and `year`, or neither before the first card.
invalid_season: $season is not one of this edition's seasons.
invalid_year: the game runs from $first to $last, so the year cannot be $year.
invalid_president: $president cannot be president before $season $year.
