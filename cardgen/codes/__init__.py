"""Every diagnostic code, as a constant such as `codes.UNKNOWN_KEY`. Codes are public and stable."""

# ruff: noqa: F403, I001
# The sections are imported in the order of the manual.
from cardgen.codes.reading import *
from cardgen.codes.tables import *
from cardgen.codes.rulebooks import *
from cardgen.codes.references import *
from cardgen.codes.wordings import *
from cardgen.codes.variants import *
from cardgen.codes.translations import *
from cardgen.codes.engine import *
from cardgen.codes.layout import *
from cardgen.codes.layout_files import *
from cardgen.codes.booklets import *
from cardgen.codes.sheets import *
from cardgen.codes.commands import *
from cardgen.codes.registry import Code as Code
