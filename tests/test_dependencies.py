"""Holds the dependencies in pyproject.toml against what cardgen imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from cardgen.render import fonts

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def imported():
    for path in ROOT.glob("cardgen/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_packages_that_are_declared_are_those_that_are_used():
    modules = {name.partition(".")[0] for name in imported()} - {"cardgen", *sys.stdlib_module_names}
    modules |= set(fonts._BUNDLED.values())  # imported by name
    installed = packages_distributions()
    used = {normal(installed.get(module, [module])[0]) for module in modules}
    assert used == {normal(re.match(r"[\w.-]+", each)[0]) for each in PROJECT["dependencies"]}
