"""Tells one installation of cardgen from any other, so that nothing cached outlives an upgrade."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from cardgen import files

_LIBRARIES = (
    *("weasyprint", "pydyf", "PIL", "pyphen", "tinycss2", "tinyhtml5", "cssselect2", "fontTools"),
    *("pikepdf", "markdown", "jinja2", "markupsafe", "yaml"),
)


@cache
def install_fingerprint() -> str:
    """From the dates of our files and of the libraries', which is far quicker than asking their versions."""
    ours = (
        Path(folder, name)
        for root in (Path(__file__).parent, files.BUNDLED_TEMPLATES)
        for folder, _, names in os.walk(root)
        if not folder.endswith("__pycache__")
        for name in names
    )
    libraries = (Path(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec and spec.origin)
    dated = sorted((str(path), files.signature(path)) for path in (*ours, *libraries))
    return hashlib.sha256(ascii((sys.version, dated)).encode()).hexdigest()
