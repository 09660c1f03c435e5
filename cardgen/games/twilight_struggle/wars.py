"""A war up to its roll: target, attacker and modifiers (7.6, 7.6.1)."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die, Faces
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.asking import choose_named, faces_text, listed, with_sign
from cardgen.games.twilight_struggle.atlas import MAP, CountryName, Region, enemy
from cardgen.games.twilight_struggle.board import controlled_neighbours, controls
from cardgen.games.twilight_struggle.facts import WAR_CARDS
from cardgen.games.twilight_struggle.state import State, War
from cardgen.model.binding import Natural


def invade(state: State, context: RunContext, *, targets: tuple[CountryName, ...]) -> State:
    return _declare(state, context, targets, listed(targets, "or"))


def invade_unstable(state: State, context: RunContext, *, stability: tuple[Natural, ...]) -> State:
    return _declare(
        state, context, unstable(context.ruleset, stability), f"a country of stability {_either(stability)}"
    )


def attack_from(state: State, context: RunContext, *, countries: tuple[CountryName, ...]) -> State:
    eligible = [country for country in countries if country != war_in(state).target]
    return _name_attacker(state, context, eligible, listed(eligible, "or"))


def attack_from_neighbour(state: State, context: RunContext) -> State:
    return _name_attacker(
        state,
        context,
        context.ruleset.value(MAP)[war_in(state).target].neighbours,
        "a neighbour of the target",
    )


def attack_from_unstable(
    state: State, context: RunContext, *, stability: tuple[Natural, ...], outside: Region
) -> State:
    eligible = unstable_neighbours(
        context.ruleset, war_in(state).target, stability=stability, outside=outside
    )
    wanted = (
        f"a neighbour of stability {_either(stability)} outside {context.ruleset.name_with_article(outside)}"
    )
    return _name_attacker(state, context, eligible, wanted)


def count_neighbours(state: State, context: RunContext, *, modifier: int) -> State:
    war = war_in(state)
    hostile = controlled_neighbours(state, context.ruleset, enemy(war.side), war.target)
    if hostile:
        context.say(
            f"{with_sign(modifier * len(hostile))} for enemy-controlled neighbours: {listed(hostile)}."
        )
    return replace(state, war=replace(war, modifier=war.modifier + modifier * len(hostile)))


def count_target(state: State, context: RunContext, *, modifier: int) -> State:
    war = war_in(state)
    if not controls(state, context.ruleset, enemy(war.side), war.target):
        return state
    context.say(
        f"{with_sign(modifier)} because {context.ruleset.name_with_article(enemy(war.side))} controls {war.target} itself."
    )
    return replace(state, war=replace(war, modifier=war.modifier + modifier))


def count_every_target(state: State, context: RunContext, *, modifier: int) -> State:
    """Each war card borrows the modifier from this clause. Played alone, it fights one of them."""
    context.say(f"Every war takes {with_sign(modifier)} against an enemy-controlled target.")
    return fight_a_war(state, context)


def roll_for_war(state: State, context: RunContext, *, die: Die, wins_on: Faces) -> State:
    war = war_in(state)
    face = context.roll(die, f"the war on {war.target}")
    won = face + war.modifier >= wins_on[0]
    total = f", modified to {face + war.modifier}".replace("-", "−") if war.modifier else ""
    result = "won" if won else "lost"
    context.say(f"The roll is {face}{total}. It takes {faces_text(wins_on)}, so the war is {result}.")
    return replace(state, war=replace(war, won=won))


def fight_a_war(state: State, context: RunContext) -> State:
    """What a rule about all wars does when it is played alone."""
    return context.run(
        choose_named(context, "war", "Which war is fought?", context.ruleset.value(WAR_CARDS)), state
    )


def war_in(state: State) -> War:
    if state.war is None:
        raise Refused("No war is being fought: a war card names its target first.")
    return state.war


def unstable(ruleset: Ruleset, stability: Collection[int]) -> list[str]:
    return [name for name, country in ruleset.value(MAP).items() if country.stability in stability]


def unstable_neighbours(
    ruleset: Ruleset, target: str, *, stability: Collection[int], outside: str
) -> list[str]:
    countries = ruleset.value(MAP)
    return [
        name
        for name in countries[target].neighbours
        if countries[name].stability in stability and countries[name].region != outside
    ]


def _declare(state: State, context: RunContext, targets: Sequence[str], wanted: str) -> State:
    card = context.ruleset.effects[context.clause].clause.owner
    if not (listing := context.ruleset.value(WAR_CARDS).get(card)) or not listing.sides:
        raise Refused(f"`{WAR_CARDS.name}` does not say whose event {context.ruleset.name(card)} is.")
    side = state.phasing if state.phasing in listing.sides else listing.sides[0]
    target = _choose_country(context, "target", targets, wanted)
    context.say(
        f"{context.ruleset.name(card)}: {context.ruleset.name_with_article(side)} goes to war against {target}."
    )
    return replace(state, war=War(side=side, target=target))


def _name_attacker(state: State, context: RunContext, eligible: Sequence[str], wanted: str) -> State:
    war = war_in(state)
    if not eligible:
        _choose_country(context, "attacker", ["none"], f"{wanted}, and {war.target} has none")
        context.say(f"No country can attack {war.target}, so this war has no attacker.")
        return state
    attacker = _choose_country(context, "attacker", eligible, wanted)
    context.say(f"The attacker is {attacker}.")
    return replace(state, war=replace(war, attacker=attacker))


def _choose_country(context: RunContext, role: str, legal: Sequence[str], wanted: str) -> str:
    others = (name for name in context.ruleset.value(MAP) if name not in legal)
    barred = {name: f"The {role} cannot be {name}: it must be {wanted}." for name in others}
    return context.choose(role, f"Which country is the {role}?", legal, barred=barred)


def _either(numbers: Collection[int]) -> str:
    return listed(map(str, numbers), "or")
