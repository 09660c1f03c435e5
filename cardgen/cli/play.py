"""The `play` command."""

import json
import os
import random
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen import codes
from cardgen.cli.options import TextOrJson, complete_game, with_request
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import say, status_line
from cardgen.diagnostics import CardgenError, Span, failure
from cardgen.files import bundled_games

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request

# The trace names each sentence that is left to the players, so other cards' need no word.
_UNRELATED_TO_A_PLAY = (codes.UNKNOWN_SENTENCE, codes.TABLE_READ)


@with_request("variant", "language")
def play(
    request: "Request",
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[PATH]",
            help="A game that has an engine. Left out: this folder's game.",
            autocompletion=complete_game,
        ),
    ] = None,
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID...", help="Cards or rules, in order. Left out, they are listed."),
    ] = None,
    state: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The start, in YAML or JSON. Default: the game's sample."),
    ] = None,
    dice: Annotated[str, typer.Option(metavar="ROLLS", help="The rolls in order, such as 2,20.")] = "",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Makes further rolls, and shuffles, repeatable.")
    ] = None,
    choices: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The players' answers: `key: [first, second]`.")
    ] = None,
    through: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on through the phases up to this one.")
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="Give the chance of each result instead.")] = False,
    style: TextOrJson = "text",
) -> None:
    from cardgen.checks.suppressions import SuppressingReport
    from cardgen.cli import play_text
    from cardgen.engine import play as engine
    from cardgen.engine.context import RunContext
    from cardgen.engine.inputs import Inputs
    from cardgen.engine.odds import odds_of_play
    from cardgen.pipeline import play_inputs
    from cardgen.pipeline.find_games import one_game_at
    from cardgen.pipeline.load import load_game

    if not re.fullmatch(r"([0-9]{1,4}[, ]*)*+", dice):
        raise typer.BadParameter(f"`{dice}`. Write whole numbers, such as 2,20.", param_hint="--dice")
    if game and _is_an_id(game):
        ids = [game, *(ids or ())]
        game = None
    run, rolls = CommandRun(), list(map(int, re.findall("[0-9]+", dice)))
    with run.step() as report:
        loading = SuppressingReport()
        try:
            loaded = load_game(one_game_at(game), request.load, loading, thorough=False)
        finally:
            report.extend(each for each in loading if each.code not in _UNRELATED_TO_A_PLAY)
        report.stop_if_failed()
        if not (ruleset := loaded.ruleset):
            hint = "Declare its `state:`, and the sentences on its cards will run."
            if loaded.edition.game.bare:
                hint = f"List this file under `include:` in a game.yaml. {hint}"
            raise failure(codes.UNKNOWN_ENGINE, "This game has no engine.", loaded.edition.game.span, hint)
        if not ids:
            say("\n".join(f"{id_}: {ruleset.name(id_)}" for id_ in play_inputs.playable(loaded.edition)))
            return
        to_play = play_inputs.ids_to_play(loaded.edition, ids, through)
        start, place = play_inputs.start_state(ruleset, state, report)
        answers = play_inputs.read_choices(choices, report) if choices else {}
        with _reported(codes.IMPOSSIBLE_STATE, place, "Correct the state."):
            engine.validate(start, ruleset)
        with _reported(codes.ILLEGAL_PLAY, None, "Nothing was changed."):
            if odds:
                with status_line("Working out the odds..."):
                    chances = odds_of_play(
                        ruleset, to_play, start, choices=answers, dice=rolls, seed=seed or 0
                    )
                data, text = chances.data(), play_text.odds_text(chances)
            else:
                used_seed = random.randrange(10_000) if seed is None else seed
                chance, questioner = random.Random(used_seed), play_text.Questioner(start)
                # Scripted dice that run out are a mistake, unless a seed says to go on.
                roller = (lambda sides, _: chance.randint(1, sides)) if seed is not None or not dice else None
                asker, shuffling = questioner.ask if _is_at_terminal() else None, random.Random(~used_seed)
                inputs = Inputs(rolls, answers, roller, asker, lambda count: shuffling.randint(1, count))
                questioner.context = RunContext(ruleset, inputs)
                outcome = engine.play(questioner.context, to_play, start)
                for unused in inputs.left_over():
                    report.warning(codes.UNUSED_INPUT, f"The run never used {unused}.", None)
                repeat = {"dice": inputs.rolled, **({"seed": used_seed} if inputs.has_shuffled else {})}
                data, text = outcome.data() | repeat, play_text.outcome_text(outcome, inputs, used_seed)
        if style == "json":
            typer.echo(json.dumps(data, indent=2))
        else:
            say(text)
    run.finish()


def _is_an_id(word: str) -> bool:
    """Whether the first argument names no game, and so is a card or rule of this folder's game."""
    from cardgen.read.game import game_file

    exists = os.path.exists(word)  # noqa: PTH110 (Path.exists raises for an overlong name)
    is_path = exists or Path(word).name != word or word in bundled_games()
    return not is_path and bool(game_file(Path()))


def _is_at_terminal() -> bool:
    return sys.stdin.isatty()


@contextmanager
def _reported(code: codes.Code, span: Span | None, hint: str) -> Iterator[None]:
    """Turns what the engine raises into errors. A refusal gets this code, place and hint."""
    from cardgen.engine.inputs import MissingInput
    from cardgen.engine.spec import Refused
    from cardgen.script.errors import ScriptError

    try:
        yield
    except Refused as refusal:
        raise failure(code, str(refusal), span, hint) from None
    except MissingInput as missing:
        raise failure(
            codes.MISSING_INPUT, str(missing), None, missing.hint, "See --dice and --choices."
        ) from None
    except ScriptError as error:
        raise CardgenError([error.diagnostic()]) from None
