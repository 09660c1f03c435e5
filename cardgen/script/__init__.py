"""The script language of a game's files: Starlark, run in a sandbox and on a budget."""
