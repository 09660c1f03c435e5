"""Prints pip constraints that hold each of cardgen's dependencies at the lowest version that it allows."""

import re
import sys
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]

for requirement in PROJECT["dependencies"]:
    if not (match := re.match(r"([\w.-]+)(?:\[.*\])? *[>=~]= *([\w.]+)", requirement)):
        sys.exit(f"`{requirement}` has no lower bound. Give it one in pyproject.toml.")
    print(f"{match[1]}=={match[2]}")
