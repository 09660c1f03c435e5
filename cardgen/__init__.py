"""Print-ready cards, rule booklets and summaries. The names in `__all__` are the whole Python API."""

# Everything is imported when it is first used. So importing any part of the package stays cheap, and
# the program can take charge of Ctrl-C in its first milliseconds.
from cardgen.version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardgen.diagnostics import CardgenError, Diagnostic
    from cardgen.pipeline.api import build, check, load

__all__ = ["CardgenError", "Diagnostic", "__version__", "build", "check", "load"]


def __getattr__(name: str) -> object:
    if name in ("CardgenError", "Diagnostic"):
        from cardgen import diagnostics

        return getattr(diagnostics, name)
    if name in __all__:
        from cardgen.pipeline import api

        return getattr(api, name)
    raise AttributeError(f"module 'cardgen' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
