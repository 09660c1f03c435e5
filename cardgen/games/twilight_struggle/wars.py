"""The verbs of a war: its target, attacker, modifiers and roll, and what it earns (7.6, 7.6.1)."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die, Faces
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Verb
from cardgen.games.shared import choose_named, faces_text, standing_rule, with_sign
from cardgen.games.twilight_struggle.state import (
    MAP,
    WAR_CARDS,
    CountryName,
    Region,
    State,
    War,
    controlled_neighbours,
    controls,
    enemy,
    lead,
    signed,
)
from cardgen.model.binding import Natural

# Up to the roll


def invade(state: State, context: RunContext, *, targets: tuple[CountryName, ...]) -> State:
    """Starts a war against one of these countries."""
    return _declare(
        state, context, targets, "target_not_listed", countries=context.ruleset.listed(targets, "or")
    )


def invade_unstable(state: State, context: RunContext, *, stability: tuple[Natural, ...]) -> State:
    """Starts a war against any country of this stability."""
    return _declare(
        state,
        context,
        unstable(context.ruleset, stability),
        "target_too_stable",
        stability=context.ruleset.listed(map(str, stability), "or"),
    )


def attack_from(state: State, context: RunContext, *, countries: tuple[CountryName, ...]) -> State:
    """Names one of these countries as the war's attacker."""
    eligible = [country for country in countries if country != war_in(state, context).target]
    return _name_attacker(
        state, context, eligible, "attacker_not_listed", countries=context.ruleset.listed(eligible, "or")
    )


def attack_from_neighbour(state: State, context: RunContext) -> State:
    """Names a neighbour of the target as the war's attacker."""
    return _name_attacker(
        state,
        context,
        context.ruleset.value(MAP)[war_in(state, context).target].neighbours,
        "attacker_not_neighbour",
    )


def attack_from_unstable(
    state: State, context: RunContext, *, stability: tuple[Natural, ...], outside: Region
) -> State:
    """Names as the attacker a neighbour of this stability that is outside a region."""
    eligible = unstable_neighbours(
        context.ruleset, war_in(state, context).target, stability=stability, outside=outside
    )
    return _name_attacker(
        state,
        context,
        eligible,
        "attacker_not_unstable_neighbour",
        stability=context.ruleset.listed(map(str, stability), "or"),
        region=context.ruleset.name_with_article(outside),
    )


def count_neighbours(state: State, context: RunContext, *, modifier: int) -> State:
    """Modifies the war's roll for each enemy-controlled neighbour of the target."""
    war = war_in(state, context)
    hostile = controlled_neighbours(state, context.ruleset, enemy(war.side), war.target)
    if hostile:
        context.event(
            "enemy_controlled_neighbours",
            modifier=with_sign(modifier * len(hostile)),
            countries=context.ruleset.listed(hostile),
        )
    return replace(state, war=replace(war, modifier=war.modifier + modifier * len(hostile)))


def count_target(state: State, context: RunContext, *, modifier: int) -> State:
    """Modifies the war's roll if the enemy controls the target itself."""
    war = war_in(state, context)
    if not controls(state, context.ruleset, enemy(war.side), war.target):
        return state
    context.event(
        "enemy_controlled_target",
        modifier=with_sign(modifier),
        enemy=context.ruleset.name_with_article(enemy(war.side)),
        target=war.target,
    )
    return replace(state, war=replace(war, modifier=war.modifier + modifier))


def count_every_target(state: State, context: RunContext, *, modifier: int) -> State:
    """States the modifier that every war card borrows for its target. Played alone, it fights a war."""
    context.event("modifier_for_every_war", modifier=with_sign(modifier))
    return fight_a_war(state, context)


def roll_for_war(state: State, context: RunContext, *, die: Die, wins_on: Faces) -> State:
    """Rolls for the war and records the result. A roll modified past the die counts as its top face."""
    war = war_in(state, context)
    face = context.roll(die, context.ruleset.phrase("roll_for_war", target=war.target))
    won = min(face + war.modifier, max(die, wins_on[-1])) in wins_on
    event = "war_won" if won else "war_lost"
    total = str(face + war.modifier).replace("-", "−")
    context.event(
        f"{event}_modified" if war.modifier else event, face=face, total=total, faces=faces_text(wins_on)
    )
    return replace(state, war=replace(war, won=won))


def fight_a_war(state: State, context: RunContext) -> State:
    """Asks which war is fought, and runs its card. A rule about all wars does this when played alone."""
    return context.run(
        choose_named(context, "war", context.ruleset.phrase("ask_war"), context.ruleset.value(WAR_CARDS)),
        state,
    )


def war_in(state: State, context: RunContext) -> War:
    """Returns the war that is being fought, and refuses if there is none."""
    if state.war is None:
        raise Refused(context.ruleset.phrase("no_war"))
    return state.war


def unstable(ruleset: Ruleset, stability: Collection[int]) -> list[str]:
    """Returns the countries of some stabilities."""
    return [name for name, country in ruleset.value(MAP).items() if country.stability in stability]


def unstable_neighbours(
    ruleset: Ruleset, target: str, *, stability: Collection[int], outside: str
) -> list[str]:
    """Returns a target's neighbours that have some stabilities and lie outside a region."""
    countries = ruleset.value(MAP)
    return [
        name
        for name in countries[target].neighbours
        if countries[name].stability in stability and countries[name].region != outside
    ]


def _declare(state: State, context: RunContext, targets: Sequence[str], refusal: str, **values: str) -> State:
    card = context.ruleset.effects[context.clause].clause.owner
    if not (listing := context.ruleset.value(WAR_CARDS).get(card)) or not listing.sides:
        raise Refused(
            context.ruleset.phrase(
                "war_has_no_side", war_cards=WAR_CARDS.name, card=context.ruleset.name(card)
            )
        )
    side = state.phasing if state.phasing in listing.sides else listing.sides[0]
    target = _choose_country(context, "target", targets, refusal, **values)
    context.event(
        "goes_to_war",
        card=context.ruleset.name(card),
        side=context.ruleset.name_with_article(side),
        target=target,
    )
    return replace(state, war=War(side=side, target=target))


def _name_attacker(
    state: State, context: RunContext, eligible: Sequence[str], refusal: str, **values: str
) -> State:
    war = war_in(state, context)
    if not eligible:
        _choose_country(context, "attacker", ["none"], f"{refusal}_at_all", target=war.target, **values)
        context.event("no_attacker", target=war.target)
        return state
    attacker = _choose_country(context, "attacker", eligible, refusal, **values)
    context.event("attacker_named", attacker=attacker)
    return replace(state, war=replace(war, attacker=attacker))


def _choose_country(context: RunContext, role: str, legal: Sequence[str], refusal: str, **values: str) -> str:
    """Asks for a war's target or attacker. `refusal` is the phrase that says why another country won't do."""
    ruleset = context.ruleset
    others = (name for name in ruleset.value(MAP) if name not in legal)
    barred = {name: ruleset.phrase(refusal, country=name, **values) for name in others}
    return context.choose(role, ruleset.phrase(f"ask_{role}"), legal, barred=barred)


# What a war earns


def settle_war(state: State, context: RunContext, *, vp: Natural, military_ops: Natural) -> State:
    """Gives the Military Ops, and for a win the VP and the target's influence, as the edition's rules say."""
    war = war_in(state, context)
    if _earns(state, context, back_military_ops, context.ruleset.amount(military_ops, "military_ops")):
        state = state.with_player(war.side, military_ops=state.player(war.side).military_ops + military_ops)
    if not war.won:
        return state
    if _earns(state, context, back_vp, context.ruleset.amount(vp, "vp")):
        state = replace(state, vp=state.vp + signed(war.side, vp))
    if rule := context.find_clause(choose_outcome):
        with context.attribute_to(rule.clause.path):
            return _chosen_outcome(state, context, war, rule.arguments["foothold_influence"])
    if rule := context.find_clause(take_over):
        with context.attribute_to(rule.clause.path):
            taken = state.held(enemy(war.side), war.target)
            return _left_with(state, context, war, state.held(war.side, war.target) + taken)
    return state


back_military_ops = standing_rule(
    "back_military_ops",
    "A war's Military Ops need a lead in the attacker.",
    is_told=True,
)
back_vp = standing_rule(
    "back_vp",
    "A war's VP need a lead in the attacker.",
    is_told=True,
)


def choose_outcome(state: State, context: RunContext, *, foothold_influence: Natural) -> State:
    """States that a war's winner chooses what he is left with there. Played alone, it fights a war."""
    return fight_a_war(state, context)


def take_over(state: State, context: RunContext) -> State:
    """States that a war's winner takes over the loser's influence. Played alone, it fights a war."""
    return fight_a_war(state, context)


def _earns(state: State, context: RunContext, condition: Verb, prize: str) -> bool:
    war, rule = war_in(state, context), context.find_clause(condition)
    who = context.ruleset.name_with_article(war.side)
    if rule is None or _backed(state, war):
        context.event("earns", side=who, prize=prize)
        return True
    with context.attribute_to(rule.clause.path):
        context.event(
            "forgoes_without_lead" if war.attacker else "forgoes_without_attacker",
            attacker=war.attacker,
            side=who,
            prize=prize,
        )
    return False


def _backed(state: State, war: War) -> bool:
    return war.attacker is not None and lead(state, war.side, war.attacker) > 0


def _chosen_outcome(state: State, context: RunContext, war: War, foothold: int) -> State:
    who = context.ruleset.name_with_article(war.side)
    amounts, barred = {"keep": state.held(war.side, war.target)}, {}
    if war.attacker and controls(state, context.ruleset, war.side, war.attacker):
        amounts["stability"] = context.ruleset.value(MAP)[war.attacker].stability
    else:
        barred["stability"] = context.ruleset.phrase(
            "outcome_needs_control" if war.attacker else "outcome_needs_control_of_an_attacker",
            side=who,
            attacker=war.attacker,
        )
    if _backed(state, war):
        amounts["foothold"] = foothold
    else:
        barred["foothold"] = context.ruleset.phrase(
            "outcome_needs_lead" if war.attacker else "outcome_needs_lead_in_an_attacker",
            side=who,
            attacker=war.attacker,
        )
    options = {
        name: context.ruleset.phrase(f"option_{name}", influence=context.ruleset.amount(n, "influence"))
        for name, n in amounts.items()
    }
    chosen = context.choose(
        "outcome", context.ruleset.phrase("ask_outcome", side=who, target=war.target), options, barred=barred
    )
    return _left_with(state, context, war, amounts[chosen])


def _left_with(state: State, context: RunContext, war: War, amount: int) -> State:
    the, loser = context.ruleset.name_with_article, enemy(war.side)
    lost = context.ruleset.amount(state.held(loser, war.target), "influence")
    context.event(
        "war_outcome", target=war.target, loser=the(loser), lost=lost, side=the(war.side), amount=amount
    )
    return state.with_influence(loser, war.target, 0).with_influence(war.side, war.target, amount)
