"""Standard streams, arguments and paths that can carry any name or message."""

import io
import os
import sys


def restart_in_utf8() -> None:
    """Under a locale that is not UTF-8, Python cannot open a file that a project names in another script.

    Only its UTF-8 mode changes that, and only at the start. Windows and macOS never need it.
    """
    can_restart = os.environ.get("PYTHONUTF8") != "1" and not getattr(sys, "frozen", False)
    if can_restart and sys.getfilesystemencoding() != "utf-8":
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})


def widen_streams() -> None:
    """Windows gives pipes and files an old code page, which lacks even the − and ▸ of our own messages."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8" if sys.platform == "win32" else stream.encoding,
                errors="backslashreplace" if stream.errors == "strict" else stream.errors,
            )
