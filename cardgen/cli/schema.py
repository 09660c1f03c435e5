"""The `schema` command."""

from typing import Annotated

import typer


def schema(
    layout: Annotated[bool, typer.Option("--layout", help="Print that of layout files instead.")] = False,
) -> None:
    from cardgen.model.schema import schema_json
    from cardgen.render.layouts.definition import layout_schema_json

    typer.echo(layout_schema_json() if layout else schema_json(), nl=False)
