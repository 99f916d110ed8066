"""The walk-throughs keep bold type for what the window shows, and the window must show it."""

import ast
import re

from tests.manual import ROOT, WALK_THROUGHS, inline


def bold(page):
    """Each name in bold, with the text that follows it."""
    found = [token for token in inline(page) if token.type != "text" or token.content]
    return [
        (found[at + 1].content, found[at + 3].content)
        for at, token in enumerate(found)
        if token.type == "strong_open"
    ]


def plain(label):
    """Without its mnemonic, its ellipsis, or a count or key in brackets."""
    return label.replace("&", "").split("(")[0].strip("… ")


def menu_items(menu, path=()):
    for action in menu.actions():
        here = (*path, plain(action.text()))
        if action.menu():
            action.menu().aboutToShow.emit()
            yield from menu_items(action.menu(), here)
        else:
            yield " ▸ ".join(here), action.shortcut().toString()


def test_the_menu_items_keys_and_tabs_that_they_name_are_in_the_window(open_studio):
    window = open_studio("slot").window
    keys = dict(menu_items(window.menuBar()))
    named = [each for page in WALK_THROUGHS for each in bold(page)]
    items = [(name, re.match(r" \((\S+)\)", after)) for name, after in named if "▸" in name]
    assert items
    for name, key in items:
        assert name in keys
        assert not key or key[1] == keys[name], name
    assert {name for name, after in named if after.startswith(" tab")} <= set(window.docks)


def test_the_buttons_and_fields_that_they_name_are_among_the_windows_words():
    """Many are in dialogs that open only after a capture, so they are looked for in the source."""
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "ui").rglob("*.py"))
    values = (node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    words = {plain(value) for value in values if isinstance(value, str)}
    assert not {name for page in WALK_THROUGHS for name, _ in bold(page) if "▸" not in name} - words
