"""Installs the system packages that `make` needs and lacks, or prints the command that would.

Usage: system_packages.py venv|build|test. It may run before anything else is installed.
"""

import ctypes.util
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Need(NamedTuple):
    """`packages` are its names under each package manager; where there is none, it is not needed."""

    name: str
    present: Callable[[], object]
    packages: dict[str, str]


def library(name: str) -> Callable[[], object]:
    brewed = [Path(prefix, "lib", f"lib{name}.dylib") for prefix in ("/opt/homebrew", "/usr/local")]
    return lambda: ctypes.util.find_library(name) or any(path.exists() for path in brewed)


def font_for(language: str) -> Callable[[], object]:
    return lambda: shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"])


def browser(programs: list[str], apps: list[str]) -> Callable[[], object]:
    installed = [Path(f"/Applications/{name}.app") for name in apps]
    return lambda: any(map(shutil.which, programs)) or any(path.exists() for path in installed)


VENV = [
    Need(
        "Python's venv",
        lambda: importlib.util.find_spec("ensurepip"),
        {"apt-get": f"python3.{sys.version_info.minor}-venv"},
    )
]
BUILD = [
    Need(
        "Pango",
        library("pangoft2-1.0"),
        {"apt-get": "libpango-1.0-0 libpangoft2-1.0-0", "brew": "pango", "dnf": "pango", "pacman": "pango"},
    ),
    Need(
        "HarfBuzz",
        library("harfbuzz-subset"),
        {"apt-get": "libharfbuzz-subset0", "brew": "harfbuzz", "dnf": "harfbuzz", "pacman": "harfbuzz"},
    ),
]
TEST = [
    *BUILD,
    Need("Git", lambda: shutil.which("git"), dict.fromkeys(("apt-get", "brew", "dnf", "pacman"), "git")),
    Need(
        "Chromium",
        browser(["chromium", "chromium-browser", "google-chrome"], ["Chromium", "Google Chrome"]),
        dict.fromkeys(("apt-get", "brew", "dnf", "pacman"), "chromium"),
    ),
    Need(
        "Firefox",
        browser(["firefox-esr", "firefox"], ["Firefox"]),
        {"apt-get": "firefox-esr", "brew": "firefox", "dnf": "firefox", "pacman": "firefox"},
    ),
    Need(
        "a CMYK colour profile",
        lambda: Path("/usr/share/color/icc/ghostscript/default_cmyk.icc").exists(),
        {"apt-get": "libgs-common"},
    ),
    Need(
        "a Chinese font",
        font_for("zh-cn"),
        {"apt-get": "fonts-wqy-microhei", "dnf": "wqy-microhei-fonts", "pacman": "wqy-microhei"},
    ),
    Need(
        "an Arabic font",
        font_for("ar"),
        {"apt-get": "fonts-dejavu-core", "dnf": "dejavu-sans-fonts", "pacman": "ttf-dejavu"},
    ),
]
INSTALL = {
    "apt-get": ["install", "-y", "-qq", "--no-install-recommends"],
    "brew": ["install"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}


def main(needs: list[Need]) -> str | None:
    """Returns what to tell the user if something is still missing."""
    manager = next((name for name in INSTALL if shutil.which(name)), "")
    fallback = "brew" if sys.platform == "darwin" else "apt-get"
    missing = [need for need in needs if (manager or fallback) in need.packages and not need.present()]
    if not missing:
        return None
    names = ", ".join(need.name for need in missing)
    program = manager or fallback
    sudo = [] if program == "brew" or os.geteuid() == 0 else ["sudo"]
    packages = [package for need in missing for package in need.packages[program].split()]
    commands = [[*sudo, program, "update", "-qq"]] if program == "apt-get" else []
    commands.append([*sudo, program, *INSTALL[program], *packages])
    typed = " && ".join(map(shlex.join, commands))
    if manager in ("apt-get", "brew") and (not sudo or can_sudo()):
        print(f"Missing: {names}. Installing with:\n  {typed}", flush=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        # One unreachable source fails the update, and the install may work all the same.
        if [subprocess.call(command, env=environment) for command in commands][-1] == 0:
            return None
    return f"Missing: {names}. Run this, then `make` again:\n  {typed}"


def can_sudo() -> bool:
    if not shutil.which("sudo"):
        return False
    return sys.stdin.isatty() or subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0


if __name__ == "__main__":
    sys.exit(main({"venv": VENV, "build": BUILD, "test": TEST}[sys.argv[1]]))
