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


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    """Returns a row for each marker and count."""
    name = ruleset.name
    counts = {
        name("support"): state.support,
        name("opposition"): state.opposition,
        ruleset.phrase("view_efforts", effort=name("effort")): state.efforts,
        name("kgb"): state.kgb,
        ruleset.phrase("view_demonstrations"): state.demonstrations,
        ruleset.phrase("view_armies", army=name("army").capitalize()): state.armies,
        ruleset.phrase("view_nukes", nuke=name("nuke")): state.nukes,
        ruleset.phrase("view_allies", warsaw_pact=name("warsaw_pact")): state.allies,
        ruleset.phrase("view_cards_left"): state.cards_left,
    }
    return [
        (name("turn"), _date(state, ruleset)),
        *((name(path), _describe_path(path, state, ruleset)) for path in state.people),
        *(
            (
                name(asset),
                ruleset.phrase("view_box_rotated" if asset in state.rotated else "box_name", box=box),
            )
            for asset, box in state.assets.items()
        ),
        *((label, str(count)) for label, count in counts.items()),
        (name("gorbachev"), name(state.gorbachev)),
        (ruleset.phrase("view_doctrine"), name(state.doctrine)),
        (
            ruleset.phrase("view_elected_president"),
            name(state.president) if state.president else ruleset.phrase("nothing"),
        ),
        (ruleset.phrase("view_game"), ruleset.phrase(f"view_result_{state.result}")),
    ]


def pending(state: State, ruleset: Ruleset) -> list[Pending]:
    """Lists what must or may still be done this Turn."""
    if state.over:
        return []
    owed = [
        Pending(
            ruleset.name("coup"),
            ruleset.phrase("pending_coup", marker=marker_name(marker, ruleset)),
            effect.clause.path,
        )
        for marker in state.fallen(ruleset)
        for effect in ruleset.clauses_with_verb(start_coup)
    ]
    phase = ruleset.name("turn_end_phase")
    owed += [
        Pending(phase, ruleset.phrase("pending_bonus", marker=marker_name(asset, ruleset)))
        for asset in due_bonuses(state, ruleset)
    ]
    return owed + [
        Pending(phase, ruleset.phrase("pending_election"), effect.clause.path)
        for effect in ruleset.clauses_with_verb(hold_election)
        if not state.president
        and (state.season, state.year) == (effect.arguments["season"], effect.arguments["year"])
    ]


def _date(state: State, ruleset: Ruleset) -> str:
    if not state.season:
        return ruleset.phrase("view_before_first_card")
    return ruleset.phrase("view_date", season=ruleset.name(state.season), year=state.year)


def _describe_path(path: str, state: State, ruleset: Ruleset) -> str:
    name = ruleset.name
    parts = [box_name(path, state.people[path], ruleset)]
    parts += [
        ruleset.phrase("view_pravda", pravda=name("pravda"), number=number, box=box)
        for box, number in sorted(state.pravda.get(path, {}).items())
    ]
    parts += [
        ruleset.phrase("view_mvd", count=count, mvd=name("mvd"), box=box)
        for box, count in sorted(state.mvd.get(path, {}).items())
        if count
    ]
    if count := state.vremya.get(path):
        parts.append(ruleset.phrase("view_vremya", count=count, vremya=name("vremya")))
    return "; ".join(parts + [name(rival) for rival, where in state.rivals.items() if where == path])


# The computed table

_BOX = MOSCOW + 1


def pravda_odds(ruleset: Ruleset) -> Grid:
    """Tabulates how often each Pravda holds, by trying every face of the die in the engine."""
    faces = range(1, ruleset.value(DIE) + 1)
    if len(faces) > limits.COMPUTED_TABLE_STEPS:
        raise Refused(ruleset.phrase("too_many_columns", limit=limits.COMPUTED_TABLE_STEPS))

    def row(label: str, vremya: int) -> tuple[str, ...]:
        held = (sum(_holds(number, face, vremya, ruleset) for face in faces) for number in faces)
        return (label, *(_chance(count, len(faces), ruleset) for count in held))

    head = (ruleset.name("pravda"), *map(str, faces))
    return Grid(
        head,
        (
            row(ruleset.phrase("view_alone"), 0),
            row(ruleset.phrase("view_with_vremya", vremya=ruleset.name("vremya")), 1),
        ),
    )


def _chance(count: int, faces: int, ruleset: Ruleset) -> str:
    if count in (0, faces):
        return ruleset.phrase("view_always" if count else "view_never")
    return f"{count / faces:.0%}"


def _holds(number: int, face: int, vremya: int, ruleset: Ruleset) -> bool:
    path = next(iter(ruleset.value(PATHS)), "")
    state = State(people={path: _BOX + 1}, assets={}, pravda={path: {_BOX: number}}, vremya={path: vremya})
    return not try_to_enter(path, _BOX, state, RunContext(ruleset, Inputs([face], asker=_lower)))[1]


def _lower(question: Question) -> str:
    return LOWER if LOWER in question.options else KEEP
