"""What the Gorbachev engine shows: a position in words, what is pending, and the Pravda odds."""

from cardgen import limits
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs, Question
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Pending, Refused
from cardgen.games.gorbachev.moves import KEEP, LOWER, start_coup, try_to_enter
from cardgen.games.gorbachev.state import DIE, MOSCOW, PATHS, State, box_name, marker_name
from cardgen.games.gorbachev.turns import due_bonuses, hold_election
from cardgen.model.engine_results import Grid

_RESULTS = {"playing": "in play", "overthrown": "lost: overthrown", "won": "won", "lost": "lost on points"}


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    """Returns a row for each marker and count."""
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
        *((name(path), _describe_path(path, state, ruleset)) for path in state.people),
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
    """Lists what must or may still be done this Turn."""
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


def _describe_path(path: str, state: State, ruleset: Ruleset) -> str:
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


# The computed table

_BOX = MOSCOW + 1


def pravda_odds(ruleset: Ruleset) -> Grid:
    """Tabulates how often each Pravda holds, by trying every face of the die in the engine."""
    faces = range(1, ruleset.value(DIE) + 1)
    if len(faces) > limits.COMPUTED_TABLE_STEPS:
        raise Refused(f"It would have more than {limits.COMPUTED_TABLE_STEPS} columns.")

    def row(label: str, vremya: int) -> tuple[str, ...]:
        held = (sum(_holds(number, face, vremya, ruleset) for face in faces) for number in faces)
        return (label, *(_chance(count, len(faces)) for count in held))

    head = (ruleset.name("pravda"), *map(str, faces))
    return Grid(head, (row("Alone", 0), row(f"With {ruleset.name('vremya')}", 1)))


def _chance(count: int, faces: int) -> str:
    return "never" if count == 0 else "always" if count == faces else f"{count / faces:.0%}"


def _holds(number: int, face: int, vremya: int, ruleset: Ruleset) -> bool:
    path = next(iter(ruleset.value(PATHS)), "")
    state = State(people={path: _BOX + 1}, assets={}, pravda={path: {_BOX: number}}, vremya={path: vremya})
    return not try_to_enter(path, _BOX, state, RunContext(ruleset, Inputs([face], asker=_lower)))[1]


def _lower(question: Question) -> str:
    return LOWER if LOWER in question.options else KEEP
