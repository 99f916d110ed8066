"""A game's build: which of its files may be served, and the line that its pages are given."""

import re
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import naming, read_bytes

PAGE = "index.html"
SCRIPT = Path(__file__).with_name("plain_http.js")
SCRIPT_ADDRESS = "/.winstage/plain_http.js"
"""No file of a build is served from a dotted path, so this one hides none."""
_USUAL_NAMES = ("build", "dist")
_UNSAFE = re.compile(r"^\.|[\\:\0]")
"""Hidden files and `..`; and Windows' separators, drives and streams."""
_OPENING = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s+|<!--.*?-->|<\?xml[^>]*>|<(?:!doctype|html|head)(?:\s[^>]*)?>)*+", re.I | re.S
)


def check_build(folder: Path) -> None:
    with naming(folder):
        if not folder.is_dir():
            raise InputError(f"is not a folder; choose the one that holds the game's {PAGE}", folder)
        if find_file(folder, "/") is None:
            inner = next((name for name in _USUAL_NAMES if (folder / name / PAGE).is_file()), None)
            advice = f"choose the folder {inner} inside it" if inner else "choose the game's built folder"
            raise InputError(f"has no {PAGE}; {advice}", folder)


def find_file(folder: Path, address: str) -> Path | None:
    """`address` is a URL's path, decoded. Links are followed only to what could be asked for by name."""
    names = [name for name in address.split("/") if name]
    if any(map(_UNSAFE.search, names)):
        return None
    try:
        root = folder.resolve(strict=True)  # Afresh, since each build may replace it.
        asked = root.joinpath(*names)
        file = (asked / PAGE if asked.is_dir() else asked).resolve(strict=True)
        is_served = file.is_file() and not any(map(_UNSAFE.search, file.relative_to(root).parts))
    except (OSError, RuntimeError, ValueError):  # It is missing, a loop of links, or outside.
        return None
    return file if is_served else None


def page_with_script(file: Path) -> bytes:
    """Ahead of the page's own scripts, and behind the doctype, which nothing may precede."""
    page = read_bytes(file)
    at = opening.end() if (opening := _OPENING.match(page)) else 0
    return b'%b<script src="%b"></script>%b' % (page[:at], SCRIPT_ADDRESS.encode(), page[at:])
