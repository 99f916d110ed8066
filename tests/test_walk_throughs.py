"""The four walk-throughs' commands, run as they are written.

In them, an indented block is either `winstage` commands, or lines that those commands print, where … stands
for anything.
"""

import re
import shlex
import shutil
from dataclasses import dataclass, field

import pytest

from studio.project.storage import load_project
from tests.manual import ROOT, WALK_THROUGHS, inline, tokens
from tests.samples import winstage


@dataclass
class Block:
    commands: list
    printed: list = field(default_factory=list)
    status: int = 0
    """Of the last command."""


def blocks(page):
    found = []
    for token in tokens(page):
        if token.type == "code_block" and token.content.startswith("winstage "):
            found.append(Block([shlex.split(line)[1:] for line in token.content.splitlines()]))
        elif token.type == "code_block":
            found[-1].printed += token.content.splitlines()
        elif said := re.match(r"It exits with status (\d)", token.content):
            found[-1].status = int(said[1])
    return found


def follow(block, folder):
    """Gives all that its commands print."""
    printed = ""
    for command in block.commands:
        if len(command) == 1:  # It opens the window, which would wait for a user.
            load_project(folder / command[0])
        else:
            status = block.status if command is block.commands[-1] else 0
            printed += winstage(*command, status=status, cwd=folder).stdout
    return printed


@pytest.mark.parametrize("page", WALK_THROUGHS, ids=lambda page: page.stem)
def test_its_commands_give_what_it_says(page, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    shutil.copy(ROOT / "docs/images/silver_64x64.png", tmp_path)
    assert blocks(page)
    for block in blocks(page):
        printed = follow(block, tmp_path)
        for line in block.printed:
            pattern = ".*".join(map(re.escape, line.split("…")))
            assert re.search(f"^{pattern}$", printed, re.MULTILINE), f"{line} is not in:\n{printed}"
    code = [token.content for token in inline(page) if token.type == "code_inline"]
    files = [name for name in code if name.startswith(("pack/", "differences/"))]
    assert not [name for name in files if not (tmp_path / name).exists()]
