"""Which of a reference's links may become links, and where they lead from the document."""

import os
import re
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from studio.documents.model import Inline, Link

_WEB = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)


def is_web(address: str) -> bool:
    return bool(_WEB.fullmatch(address))


def link_to(target: str, base: Path, folder: Path) -> Inline:
    """`target` is a web address or a path from `base`, for a document in `folder`. All else stays text."""
    if is_web(target):
        return Link(target, quote(target, safe="%/:?#[]@!$&+,;="))
    if not target.isprintable() or ":" in target or PureWindowsPath(target).anchor:
        return target
    try:
        path = Path(os.path.relpath(base.resolve() / target, folder.resolve())).as_posix()
    except ValueError:  # No relative path leads to another Windows drive.
        return target
    return Link(target, quote(path))
