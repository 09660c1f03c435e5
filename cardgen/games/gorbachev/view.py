"""A position in a player's words, and what it still owes."""

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Pending
from cardgen.games.gorbachev.board import box_name, marker_name
from cardgen.games.gorbachev.bonuses import due_bonuses
from cardgen.games.gorbachev.coup import start_coup
from cardgen.games.gorbachev.sequence import hold_election
from cardgen.games.gorbachev.state import State

_RESULTS = {"playing": "in play", "overthrown": "lost: overthrown", "won": "won", "lost": "lost on points"}


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    name = ruleset.name
    counts = {
        name("support"): state.support,
        name("opposition"): state.opposition,
        f"{name('effort')}s": state.efforts,
        name("kgb"): state.kgb,
        "Pro-government demonstrations": state.demonstrations,
        f"{name('army').capitalize()} units": state.armies,
        f"{name('nuke')} units": state.nukes,
        f"{name('warsaw_pact')} allies": state.allies,
        "Cards left": state.cards_left,
    }
    return [
        (name("turn"), f"{name(state.season)} {state.year}" if state.season else "before the first card"),
        *((name(path), _path(path, state, ruleset)) for path in state.people),
        *(
            (name(asset), f"box {box}" + ", rotated" * (asset in state.rotated))
            for asset, box in state.assets.items()
        ),
        *((label, str(count)) for label, count in counts.items()),
        (name("gorbachev"), name(state.gorbachev)),
        ("Doctrine", name(state.doctrine)),
        ("Elected president", name(state.president) if state.president else "none"),
        ("Game", _RESULTS[state.result]),
    ]


def pending(state: State, ruleset: Ruleset) -> list[Pending]:
    if state.over:
        return []
    owed = [
        Pending(ruleset.name("coup"), f"Settle it for {marker_name(marker, ruleset)}.", effect.clause.path)
        for marker in state.fallen(ruleset)
        for effect in ruleset.clauses_with_verb(start_coup)
    ]
    phase = ruleset.name("turn_end_phase")
    owed += [
        Pending(phase, f"You may cash in {marker_name(asset, ruleset)}.")
        for asset in due_bonuses(state, ruleset)
    ]
    return owed + [
        Pending(phase, "Hold the election.", effect.clause.path)
        for effect in ruleset.clauses_with_verb(hold_election)
        if not state.president
        and (state.season, state.year) == (effect.arguments["season"], effect.arguments["year"])
    ]


def _path(path: str, state: State, ruleset: Ruleset) -> str:
    name = ruleset.name
    parts = [box_name(path, state.people[path], ruleset)]
    parts += [
        f"a {name('pravda')} {number} in box {box}"
        for box, number in sorted(state.pravda.get(path, {}).items())
    ]
    parts += [
        f"{count} {name('mvd')} in box {box}"
        for box, count in sorted(state.mvd.get(path, {}).items())
        if count
    ]
    if count := state.vremya.get(path):
        parts.append(f"{count} {name('vremya')}")
    return "; ".join(parts + [name(rival) for rival, where in state.rivals.items() if where == path])
