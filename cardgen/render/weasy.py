"""Imports WeasyPrint when it is first needed, and listens to its log."""

import importlib
import io
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from cardgen import codes
from cardgen.diagnostics import failure
from cardgen.interrupts import uninterrupted

_MACOS_SEARCH = "DYLD_FALLBACK_LIBRARY_PATH"
_MACOS_PREFIXES = ("/opt/homebrew", "/usr/local", "/opt/local")  # Homebrew on Arm and on Intel; MacPorts
_INSTALL = {
    "darwin": "Install it with `brew install pango`.",
    "win32": "Install MSYS2, run `pacman -S mingw-w64-x86_64-pango` in its shell, and set "
    r"WEASYPRINT_DLL_DIRECTORIES to C:\msys64\mingw64\bin.",
}
_ON_LINUX = (
    "On Debian or Ubuntu, run `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`. "
    "On Fedora, `sudo dnf install pango`. On Arch, `sudo pacman -S pango`."
)


def is_loaded() -> bool:
    return "weasyprint" in sys.modules


def load() -> Any:
    """Returns the `weasyprint` module. Raises, saying what to install, if Pango is missing."""
    if is_loaded():
        return sys.modules["weasyprint"]
    if sys.platform == "darwin":
        os.environ[_MACOS_SEARCH] = macos_library_path(os.environ)
    try:
        # Without Pango it prints a banner.
        with uninterrupted(), redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        message = "Printing needs the Pango library, which was not found."
        raise failure(codes.MISSING_PANGO, message, None, _INSTALL.get(sys.platform, _ON_LINUX)) from None
    return weasyprint


@contextmanager
def quick_import() -> Iterator[None]:
    """Makes WeasyPrint quicker to import. It alters other modules meanwhile, so it is only for workers.

    WeasyPrint tries other systems' library names first, and ctypes runs programs to look for each one. It
    also imports two large parts of fontTools that few documents need.
    """
    import ctypes.util

    import fontTools

    search, late = ctypes.util.find_library, ("fontTools.subset", "fontTools.varLib.instancer")
    with suppress(OSError):
        ctypes.CDLL("libpangoft2-1.0.so.0")  # the system's loader finds Pango unaided
        ctypes.util.find_library = lambda name: None
    subset, instancer = _LateModule(late[0]), _LateModule(late[1])
    vars(instancer)["instantiateVariableFont"] = lambda *given, **named: (
        instancer.real().instantiateVariableFont(*given, **named)
    )
    sys.modules.update({late[0]: subset, late[1]: instancer})
    fontTools.subset = subset
    try:
        yield
    finally:
        ctypes.util.find_library = search
        del sys.modules[late[0]], sys.modules[late[1]], fontTools.subset


class _LateModule(ModuleType):
    """Stands for a module until one of its names is used."""

    def real(self) -> Any:
        return importlib.import_module(self.__name__)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.real(), name)


def macos_library_path(environment: Mapping[str, str]) -> str:
    """The folders in which to look for Pango on macOS, where only Homebrew's own Python looks in Homebrew's.

    WeasyPrint falls back on `ctypes.util.find_library`, which reads this variable at each call. So it works
    when set after Python has started, and though macOS strips it from a signed program's environment.
    """
    prefixes = (environment.get("CONDA_PREFIX"), sys.base_prefix, environment.get("HOMEBREW_PREFIX"))
    folders = [f"{prefix}/lib" for prefix in (*prefixes, *_MACOS_PREFIXES) if prefix]
    # All of Pango's libraries must come from one place, so a folder without Pango itself is left out.
    holding = [folder for folder in folders if Path(folder, "libpango-1.0.dylib").exists()]
    given = environment.get(_MACOS_SEARCH) or f"{Path.home()}/lib:/usr/local/lib:/lib:/usr/lib"
    return ":".join(dict.fromkeys([*holding[:1], *given.split(":")]))


class _Listener(logging.Handler):
    """Passes on the warnings that WeasyPrint logs in this thread."""

    def __init__(self, listen: Callable[[str], None]) -> None:
        super().__init__(logging.WARNING)
        self._listen, self._thread = listen, threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self._listen(record.getMessage())


@contextmanager
def logged(listen: Callable[[str], None]) -> Iterator[None]:
    """Passes WeasyPrint's warnings in this thread to `listen`. Its log is silent otherwise."""
    listener, logger = _Listener(listen), logging.getLogger("weasyprint")
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)
