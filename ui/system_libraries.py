"""Which of the system's libraries Qt lacks on Linux, and how to install them. Imports no Qt.

The set-up script runs this as a program, with `--window` if it will provide a display itself.
"""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

# The libraries whose Debian package is not named by Debian's own rule.
_PACKAGES = {
    "libbrotlidec.so.1": "libbrotli1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def has_display() -> bool:
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


def missing_libraries_advice(need_window: bool) -> str | None:
    """What to install before Qt can draw, in a window or off screen; None if it can."""
    # Qt tries each platform in turn, so the one that lacks least is enough.
    choices = [_missing(f"plugins/platforms/libq{name}*.so") for name in _platforms(need_window)]
    if missing := _missing("lib/libQt6Widgets.so.6") | min(choices, key=len):
        return _advice("Winstage needs system libraries that are missing", missing)
    return None


def silence_advice() -> str | None:
    """What to install before Qt can play sound; None if it can."""
    missing = _missing("lib/libQt6Multimedia.so.6")
    return _advice("The window is silent without these system libraries", missing) if missing else None


def debian_package(library: str) -> str:
    name, _, version = library.lower().replace("_", "-").partition(".so.")
    return _PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def _platforms(need_window: bool) -> list[str]:
    if not need_window:
        return ["offscreen"]
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [platform.partition(":")[0] for platform in chosen.split(";")]
    if os.environ.get("WAYLAND_DISPLAY"):
        return ["wayland", "xcb"] if os.environ.get("DISPLAY") else ["wayland"]
    return ["xcb"]


def _missing(pattern: str) -> set[str]:
    pyside = find_spec("PySide6")
    if sys.platform != "linux" or pyside is None or pyside.origin is None:
        return set()
    qt = Path(pyside.origin).parent / "Qt"
    missing: set[str] = set()
    for file in qt.glob(pattern):
        try:
            ctypes.CDLL(str(file))  # Nearly free: Qt is about to load it anyway.
        except OSError:
            # The loader names only the first library that it lacks.
            listing = subprocess.run(["ldd", file], capture_output=True, text=True, check=False).stdout
            missing.update(re.findall(r"(\S+) => not found", listing))
    return missing


def _advice(problem: str, libraries: set[str]) -> str:
    names = sorted(libraries)
    if shutil.which("dnf"):
        command = "sudo dnf install " + " ".join(f"'{name}()(64bit)'" for name in names)
    else:
        command = "sudo apt-get install " + " ".join(sorted({debian_package(name) for name in names}))
    where = "" if shutil.which("dnf") or shutil.which("apt-get") else " (on Debian or Ubuntu)"
    return f"{problem}: {', '.join(names)}.\nInstall them with{where}:\n\n    {command}\n"


if __name__ == "__main__":
    blocking = missing_libraries_advice(has_display() or "--window" in sys.argv)
    if advice := blocking or (has_display() and silence_advice()):
        print(advice, file=sys.stderr)
    sys.exit(1 if blocking else 0)
