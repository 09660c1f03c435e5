rules:
  - id: initiative
    number: none
    title: Who acts first, as usual
    clauses:
      order:
        do: act_first
        with: {side: ussr}
        full: In every Action Round, $side acts first.
        short: "**The $side acts first** in every Action Round."

variants:
  initiative:
    title: The initiative
    short: 4.5 D
    patches:
      - replace: rules.initiative
        with:
          id: initiative
          number: 4.5 D
          title: The initiative
          replaces: [4.5 D]
          clauses:
            keep:
              do: keep_initiative
              with: {at_start: ussr}
              full: >-
                The player who holds the initiative acts first in each Action Round. It starts with
                $at_start, and stays where it is from turn to turn unless it is claimed.
              short: "**The holder** of the initiative (at first the $at_start) acts first in each round, and keeps it from turn to turn.\n\n"
              ruling: On the first turn $at_start has the initiative.
            claim:
              do: claim_initiative
              full: Between the deal and the headlines, the VP leader may **claim** it.
              short: "**Before the headlines,** the VP leader may claim the initiative."
              ruling: >-
                With the VP level, nobody can claim. A leader who holds the initiative already keeps it
                without a claim.
            limit:
              do: limit_first_card
              with: {barred: [influence, coup, realign], free: space}
              full: >-
                A claim has a price: the card of your first Action Round must leave the influence on
                the map alone. You may not use its Ops for $barred.or. Nor may you play it for an event
                whose own text places or removes influence. Any card may go to $free. An illegal card is
                discarded with no effect, and you lose that round.
              short: "\n\n**A claimant’s first card** may not go to $barred.or, nor to a war or other event
                that changes influence. If it does, card and round are lost.\n\n**Allowed:** the $free,"
              ruling: >-
                The variant bars a war whose victory would place your influence. Any war can change the
                influence in its target, so we bar them all. These limits bind only a player who claimed this turn, who keeps the initiative even
                after an illegal card. Played illegally, $china_card passes to the opponent as usual.
            indirect:
              do: allow_indirect_events
              with: {events: [five_year_plan, missile_envy, grain_sales]}
              full: >-
                An event that merely sets off another card is legal, whatever that card then does.
                $events are examples.
              short: and events that only set off another card ($events).
              ruling: For an event that is not named here, the players judge by its text whether it changes influence.
          note: >-
            Going first is worth a lot. You answer the enemy’s headline at once and cash in your own
            before any reply, and you reach each Space Race prize a step ahead. The base game gives all
            this for good to the side that lost that race, and in the end the whole struggle. Here it goes to whoever
            is winning. The limit on the first card stops a player from ending one turn and opening the
            next with a double blow on the map.
          examples: [claim_then_coup]
      # The claim comes ahead of the headlines.
      - set: turn_card.print.quote
        to: [new_era, deal, {of: initiative, clauses: [claim]}, headlines, action_round, end_of_turn]
