rules:
  - id: space_race
    number: none
    title: The Space Race, as usual
    clauses:
      pay: {do: pay_for_attempt}
      roll:
        do: roll_for_box
        with: {die: d6}
        full: Roll a $die, and advance if the result is in the box’s range.
        short: "**Roll** a $die, and advance on a result in the box’s range."
        run_on: true
    tables:
      - {title: Expected attempts for each box, computed: space_attempts}

variants:
  space_race:
    title: Catching up in space
    short: 6.4.1
    patches:
      - replace: rules.space_race
        with:
          id: space_race
          number: 6.4.1
          title: Catching up in space
          adds_to: [6.4.1]
          clauses:
            pay:
              do: pay_for_attempt
              ruling: An automatic success still costs a card with enough Ops.
            catch_up:
              do: catch_up
              with: {failures: 1, last_box_failures: 2}
              full: >-
                After $failures at a box, your next attempt at it **succeeds without a roll**. The last
                box is harder: it takes $last_box_failures.
              short: "**No roll is needed** after $failures at that box, or after $last_box_failures at the last box.\n\n"
              ruling: >-
                The variant calls the last box “Eagle/Bear has Landed”. That box ends the older track, but
                comes earlier on the Deluxe one. We give the exception to the last box of your track,
                whatever its name. The count of failures starts again at each box.
            roll:
              do: roll_for_box
              with: {die: d6}
              full: Otherwise roll a $die, and advance if the result is in the box’s range.
              short: "**Otherwise roll** a $die, and advance on a result in the box’s range."
          tables:
            - {title: Expected attempts for each box, computed: space_attempts}
          note: >-
            On the way to the Moon neither power fell far behind for long, since each triumph spurred
            the rival on. A run of bad dice should not open a gap that history never saw.
          examples: [second_try]
