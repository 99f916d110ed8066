"""The Help menu."""

from functools import partial
from typing import TYPE_CHECKING

from ui.lazy import Lazy
from ui.window.commands import Command, Groups

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow


def help_menu(window: "MainWindow") -> Groups:
    sheet = Lazy("ui.window.shortcut_sheet:show_shortcuts")
    return [
        [Command("shortcuts", "&Keyboard Shortcuts", lambda: sheet(window, window.commands), "F1")],
        [Command("about", "&About Winstage", partial(Lazy("ui.window.about:show_about"), window))],
    ]
