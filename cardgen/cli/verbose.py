"""The `--verbose` flag, which the program and each of its commands take."""

from typing import Annotated

import typer

from cardgen import internal_errors


def _set_verbose(asked: bool) -> None:
    internal_errors.verbose |= bool(asked)


Verbose = Annotated[
    bool, typer.Option("--verbose", callback=_set_verbose, help="Show the traceback of an internal error.")
]
