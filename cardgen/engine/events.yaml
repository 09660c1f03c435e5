# How the trace words what happens in any game. Each bundled engine has such a file for its own events.
left_to_players: "Left to the players: $text"
rolled: Rolled $dice, for $result.
chose: $question $answer.
part: $owner’s $part
changed: "$part: from $before to $after."
moved: "$items: from $before to $after."
added: "$part: $items added."
removed: "$part: $items removed."
reordered: "$part: the order changes."
shuffled: The pile is shuffled.
the_player: The player
adjusted: "$card: $after in place of $before."
waits: "Waiting for $moment: $effect."
due: "$moment: $effect."
due_for: "$moment, for $who: $effect."
lasting: "$card: $text"
turn_of: $who’s turn
nothing: none
"yes": "yes"
"no": "no"
no_change: No change
refused: "Refused: $reason"
result: Result
chance: Chance
sampled: Chance in $runs random plays (seed $seed)
not_run: No engine has run this example.
turn: whose turn
cards: $count cards
