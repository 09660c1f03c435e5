"""The play command."""

import json
import random
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen import codes
from cardgen.cli.options import TextOrJson, complete_game, with_request
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import printable, say
from cardgen.diagnostics import failure

if TYPE_CHECKING:
    from cardgen.engine.inputs import Question
    from cardgen.engine.play import Outcome
    from cardgen.pipeline.request import Request


@with_request("variant")
def play(
    request: "Request",
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="A game that has an engine.", autocompletion=complete_game)
    ],
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID...", help="Cards or rules, in order. Left out, they are listed."),
    ] = None,
    state: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The start, in YAML or JSON. Default: the game's sample."),
    ] = None,
    dice: Annotated[str, typer.Option(metavar="ROLLS", help="The rolls in order, such as 2,20.")] = "",
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes any further rolls repeatable.")] = None,
    choices: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The players' answers: `key: [first, second]`.")
    ] = None,
    through: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on through the phases up to this one.")
    ] = None,
    style: TextOrJson = "text",
) -> None:
    """Run cards or rules in the game's engine, and show each step."""
    from cardgen.engine.context import RunContext
    from cardgen.engine.inputs import Inputs, MissingInput
    from cardgen.engine.play import play as play_out
    from cardgen.engine.spec import Refused
    from cardgen.pipeline import play_inputs
    from cardgen.pipeline.find_games import one_game_at
    from cardgen.pipeline.load import load_game

    if not re.fullmatch(r"([0-9]{1,4}[, ]*)*+", dice):
        raise typer.BadParameter(f"`{dice}`. Write whole numbers, such as 2,20.", param_hint="--dice")
    run, chance = CommandRun(), random.Random(seed)
    with run.step() as report:
        loaded = load_game(one_game_at(game), request.load, report, thorough=False)
        report.stop_if_failed()
        if not (ruleset := loaded.ruleset):
            hint = "Only a game with `engine:` and clauses can be played."
            raise failure(codes.UNKNOWN_ENGINE, "This game has no engine.", loaded.edition.game.span, hint)
        if not ids:
            say("\n".join(f"{id_}: {ruleset.name(id_)}" for id_ in play_inputs.playable(loaded.edition)))
            return
        to_play = play_inputs.ids_to_play(loaded.edition, ids, through)
        start, place = play_inputs.start_state(ruleset, state, report)
        inputs = Inputs(
            map(int, re.findall("[0-9]+", dice)),
            play_inputs.read_choices(choices, report) if choices else {},
            # Scripted dice that run out are a mistake, unless a seed says to go on.
            (lambda sides, _: chance.randint(1, sides)) if seed is not None or not dice else None,
            _ask if sys.stdin.isatty() else None,
        )
        try:
            ruleset.engine.validate(start, ruleset)
        except Refused as refusal:
            raise failure(codes.IMPOSSIBLE_STATE, str(refusal), place, "Correct the state.") from None
        try:
            outcome = play_out(RunContext(ruleset, inputs), to_play, start)
        except Refused as refusal:
            raise failure(codes.ILLEGAL_PLAY, str(refusal), None, "Nothing was changed.") from None
        except MissingInput as missing:
            raise failure(
                codes.MISSING_INPUT, str(missing), None, missing.hint, "See --dice and --choices."
            ) from None
        for unused in inputs.left_over():
            report.warning(codes.UNUSED_INPUT, f"The run never used {unused}.", None)
        if style == "json":
            typer.echo(json.dumps(outcome.data() | {"dice": inputs.rolled}, indent=2))
        else:
            say(_story(outcome, inputs.rolled))
    run.finish()


def _ask(question: "Question") -> str:
    options = list(question.options)
    # Where the answers are numbers themselves, a menu's numbers would mislead.
    by_number = {} if any(o.lstrip("+-").isdigit() for o in options) else dict(enumerate(options, 1))
    menu = [f"  {number}. {question.options[option]}" for number, option in by_number.items()]
    typer.echo(printable("\n".join([question.text, *(menu or [f"  {', '.join(options)}"])])), err=True)
    while True:
        typed: str = typer.prompt(question.key, err=True).strip()
        if answer := question.match(typed) or (typed.isdecimal() and by_number.get(int(typed[:9]))):
            return answer
        typer.echo(question.barred.get(typed, "That is none of the answers."), err=True)


def _story(outcome: "Outcome", rolled: list[int]) -> str:
    rows, view = outcome.rows(), outcome.ruleset.engine.view
    width = max((len(name) for name, _, _ in rows), default=0)
    changed = {name for name, before, after in rows if before != after}
    lines = [
        "Before",
        *(f"    {name:{width}}  {text}" for name, text in view(outcome.before, outcome.ruleset)),
    ]
    lines += [
        "",
        "Steps",
        *(f"  {n:>2}. {step.text}  [{step.clause}]" for n, step in enumerate(outcome.steps, 1)),
    ]
    lines += ["", "After (* changed)"]
    lines += [
        f"  {'*' if name in changed else ' '} {name:{width}}  {text}"
        for name, text in view(outcome.after, outcome.ruleset)
    ]
    if outcome.pending:
        lines += ["", "Pending"]
        for owed in outcome.pending:
            lines.append(
                f"    {outcome.ruleset.name(owed.phase)}: {owed.text}"
                + f"  [{owed.clause}]" * bool(owed.clause)
            )
    if rolled:
        lines += ["", f"To roll the same again: --dice {','.join(map(str, rolled))}"]
    return "\n".join(lines)
