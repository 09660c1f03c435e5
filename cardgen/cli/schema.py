"""The `schema` command."""

import typer


def schema() -> None:
    """Print the JSON Schema of game files, for completion in an editor."""
    from cardgen.model.schema import schema_json

    typer.echo(schema_json(), nl=False)
