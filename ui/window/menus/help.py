"""The Help menu."""

from functools import partial

from ui.commands import Command, Groups
from ui.lazy import Lazy
from ui.window.frame import Frame


def help_menu(window: Frame) -> Groups:
    sheet = Lazy("ui.window.shortcut_sheet:show_shortcuts")
    return [
        [Command("shortcuts", "&Keyboard Shortcuts", lambda: sheet(window, window.commands), "F1")],
        [Command("about", "&About Winstage", partial(Lazy("ui.window.about:show_about"), window))],
    ]
