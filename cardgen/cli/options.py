"""The arguments that commands share, so that a flag is spelt and explained alike in all of them."""

import functools
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cardgen.cli.verbose import Verbose
from cardgen.diagnostics import CardgenError
from cardgen.files import bundled_games
from cardgen.model.options import Backs, Booklet, Flip, Ink, Marks, Overflow, Summary, TableOptions
from cardgen.model.outlines import Shape
from cardgen.model.sizes import CARD_SIZES, PAPERS
from cardgen.model.tree import Text

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request

OUTPUT = Path("output")
Command = Callable[..., None]
PATH_HELP = "A game folder, a YAML file, a spreadsheet, a rulebook, or a bundled game's name."


def complete_game(incomplete: str) -> list[str]:
    """Returns the files and bundled games with which the shell can complete a PATH."""
    folder, slash, _ = incomplete.rpartition("/")
    here = Path(folder + slash)
    files = (
        [folder + slash + path.name + "/" * path.is_dir() for path in here.iterdir()] if here.is_dir() else []
    )
    return sorted(name for name in {*bundled_games(), *files} if name.startswith(incomplete))


def _complete_from(names: Iterable[str]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [name for name in names if name.startswith(incomplete)]

    return complete


GamePath = Annotated[
    str | None,
    typer.Argument(
        metavar="[PATH]",
        help=f"{PATH_HELP} Left out: this folder's game, else ./cards, else the bundled games.",
        autocompletion=complete_game,
    ),
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write into.")]
TextOrJson = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print the result.")]


def _flag(kind: Any, panel: str, name: str, metavar: str | None, text: str, **more: Any) -> Any:
    return Annotated[
        kind | None, typer.Option(name, metavar=metavar, help=text, rich_help_panel=panel, **more)
    ]


_edition, _card, _sheet, _book, _table, _run = (
    functools.partial(lambda panel, kind, *rest, **more: _flag(kind, panel, *rest, **more), panel)
    for panel in ("What to include", "Cards", "Paper", "Rules", "A lone spreadsheet or rulebook", "Running")
)
_FLAGS = {
    "variant": _edition(list[str], "--variant", "ID", "Apply a variant; `none` for no variant. Repeatable."),
    "language": _edition(
        str, "--language", "LANGUAGE", "Use this translation, such as de. For a lone rulebook: its language."
    ),
    "languages": _edition(
        list[str],
        "--language",
        "LANGUAGE",
        "Check this translation, or `all`. Repeatable. For a lone rulebook: its language.",
    ),
    "only": _edition(list[str], "--only", "ID", "Just this card. Repeatable."),
    "deck": _edition(list[str], "--deck", "ID", "Just this deck. Repeatable."),
    "template": _card(
        str, "--template", "NAME", "The look of cards that name none. `cardgen layouts` lists some."
    ),
    "size": _card(
        str,
        "--size",
        "SIZE",
        f"{', '.join(CARD_SIZES)}, or such as 52x66mm.",
        autocompletion=_complete_from(CARD_SIZES),
    ),
    "shape": _card(Shape, "--shape", None, "The outline along which cards are cut. Default: rectangle."),
    "landscape": _card(bool, "--landscape/--portrait", None, "Which way up the cards are laid out."),
    "min_text": _card(str, "--min-text", "POINTS", "How small text may shrink. Default: 6pt."),
    "overflow": _card(Overflow, "--overflow", None, "What to do with text that does not fit even then."),
    "ink": _card(Ink, "--ink", None, "`low` drops backgrounds, for playtests."),
    "draft": _card(bool, "--draft/--no-draft", None, "Print a marked placeholder for missing art."),
    "paper": _sheet(
        str,
        "--paper",
        "PAPER",
        f"{', '.join(PAPERS)}, or such as 8x10in.",
        autocompletion=_complete_from(PAPERS),
    ),
    "margin": _sheet(str, "--margin", "LENGTH", "The edge that the printer cannot reach. Default: 5mm."),
    "bleed": _sheet(
        str, "--bleed", "LENGTH", "Give each card its own bleed, such as 3mm. Default: cards touch."
    ),
    "backs": _sheet(Backs, "--backs", None, "How backs are printed. Default: duplex, if there are any."),
    "flip": _sheet(Flip, "--flip", None, "The edge on which the printer turns the sheet. Default: long."),
    "back_offset": _sheet(str, "--back-offset", "X,Y", "Move the backs right and down, such as 1.5mm,0."),
    "marks": _sheet(Marks, "--marks", None, "Cut marks. Default: edge."),
    "booklet": _book(
        Booklet, "--booklet", None, "Rule pages of half the paper, or full size in two columns."
    ),
    "cover": _book(bool, "--cover/--no-cover", None, "A cover. Default: if the book is long enough."),
    "contents": _book(bool, "--contents/--no-contents", None, "A table of contents. Default: likewise."),
    "index": _book(bool, "--index/--no-index", None, "An index of terms. Default: likewise."),
    "summary": _book(Summary, "--summary", None, "Also print the summary as reference cards or a stand."),
    "players": _book(int, "--players", "N", "How many sets of reference cards to print. Default: 1.", min=1),
    "sheet": _table(
        list[str], "--sheet", "NAME", "A workbook's sheet, by name or number, or `all`. Repeatable."
    ),
    "encoding": _table(str, "--encoding", "NAME", "The text's encoding, such as cp850."),
    "numbering": _table(str, "--numbering", "EXAMPLE", "A rule's number as the book writes them: 1-2-1."),
    "chapters": Annotated[
        list[Path] | None,
        typer.Argument(metavar="[CHAPTER]...", help="More files of the rulebook that PATH begins."),
    ],
    "delimiter": _table(str, "--delimiter", "CHARACTER", "What stands between cells, or `tab`."),
    "header": _table(str, "--header", "ROW", "The number of the header's row, or `none`."),
    "column": _table(
        list[str],
        "--column",
        "ROLE=COLUMN",
        "A column's role, as in title=Nom, count=none or ignore=Notes. Repeatable.",
    ),
    "strict": _run(bool, "--strict", None, "Fail on warnings too."),
    "jobs": _run(
        int, "--jobs", "N", "How many processes lay out cards. Default: one for each core, up to 6.", min=1
    ),
    "no_cache": _run(bool, "--no-cache", None, "Neither read nor write the cache."),
}
SELECT = ("only", "deck")
CARD = ("template", "size", "shape", "landscape", "min_text", "overflow", "ink", "draft")
_RULES = ("booklet", "cover", "contents", "index", "summary", "players")
PAPER = ("paper", "margin", "bleed", "backs", "flip", "back_offset", "marks", *_RULES)
TABLE = ("sheet", "encoding", "numbering", "delimiter", "header", "column")
RUN = ("strict", "jobs", "no_cache")


def with_request(*names: str) -> Callable[[Command], Command]:
    """Gives a command these flags, and passes them to it as its `request`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**given: Any) -> None:
            flags = {name: given.pop(name) for name in names}
            command(request=_request(flags), **given)

        return _add_flags(wrapper, {name: _FLAGS[name] for name in names})

    return decorate


def with_verbose(command: Command) -> Command:
    """Gives a command the `--verbose` flag."""

    @functools.wraps(command)
    def wrapper(verbose: bool, **given: Any) -> None:
        command(**given)

    return _add_flags(wrapper, {"verbose": Verbose})


def _add_flags(wrapper: Command, flags: dict[str, Any]) -> Command:
    """Adds flags to the signature that Typer reads, and hides the `request` parameter from it."""
    own = [each for each in inspect.signature(wrapper).parameters.values() if each.name != "request"]
    keyword = inspect.Parameter.KEYWORD_ONLY
    added = [inspect.Parameter(name, keyword, default=None, annotation=flag) for name, flag in flags.items()]
    wrapper.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
    return wrapper


def _request(flags: dict[str, Any]) -> "Request":
    from cardgen.pipeline.request import (
        NO_VARIANTS,
        CardSelection,
        LoadOptions,
        Request,
        RunOptions,
        print_overrides,
    )

    overrides: dict[str, Any] = {}
    for name in (name for name in (*CARD, *PAPER) if name != "template"):
        try:
            overrides |= print_overrides({name: flags.get(name)})
        except CardgenError as error:
            reason = " ".join([f"`{flags[name]}`.", *(hint.message for hint in error.diagnostics[0].hints)])
            raise typer.BadParameter(reason, param_hint=f"--{name.replace('_', '-')}") from None
    typed = flags.get("variant")
    variants = tuple(name for name in dict.fromkeys(typed) if name != NO_VARIANTS) if typed else None
    return Request(
        load=LoadOptions(
            variants=variants,
            languages=tuple(filter(None, flags.get("languages") or [flags.get("language")])),
            table=_table_options(flags),
            chapters=tuple(flags.get("chapters") or ()),
            print=overrides,
            template=flags.get("template") or "",
        ),
        cards=CardSelection(only=tuple(flags.get("only") or ()), decks=tuple(flags.get("deck") or ())),
        run=RunOptions(jobs=flags.get("jobs"), cache=not flags.get("no_cache")),
        strict=bool(flags.get("strict")),
    )


def _table_options(flags: dict[str, Any]) -> TableOptions:
    columns: dict[Text, Text] = {}
    for typed in flags.get("column") or ():
        role, _, column = typed.partition("=")
        if not role or not column:
            raise typer.BadParameter(f"`{typed}`. Write ROLE=COLUMN, as in title=Nom.", param_hint="--column")
        if role.strip() == "ignore" and "ignore" in columns:
            column = f"{columns[Text('ignore')]},{column}"
        columns[Text(role.strip())] = Text(column.strip())
    texts = {name: Text(flags.get(name) or "") for name in ("encoding", "delimiter", "header", "numbering")}
    sheets = tuple(Text(name) for name in flags.get("sheet") or () if name)
    return TableOptions(sheet=sheets, columns=columns, **texts)
