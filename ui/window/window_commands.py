"""The commands that are about the window itself: workspaces, layout and help."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ui.lazy import Lazy
from ui.window.commands import Command
from ui.window.docks import WORKSPACE_KEYS

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow


def layout_commands(window: "MainWindow") -> Sequence[Sequence[Command]]:
    moving = False

    def toggle_moving() -> None:
        nonlocal moving
        if moving := not moving:
            window.bench.notice.emit("Drag a panel by its title: to an edge, onto another panel, or outside.")

    def workspace(name: str, keys: str) -> Command:
        title = f"{name} Workspace"
        return Command(
            f"workspace_{name.lower()}", title, lambda: window.workspaces.show(name), keys, stays=True
        )

    return [
        [workspace(name, keys) for name, keys in WORKSPACE_KEYS.items()],
        [
            Command(
                "move_panels",
                "Mo&ve Panels",
                toggle_moving,
                checked=lambda: moving,
                stays=True,
            ),
            Command("reset_layout", "Reset La&yout", lambda: window.workspaces.reset(), stays=True),
        ],
    ]


def help_commands(window: "MainWindow") -> Sequence[Sequence[Command]]:
    sheet = Lazy("ui.window.shortcut_sheet:show_shortcuts")
    return [
        [Command("shortcuts", "&Keyboard Shortcuts", lambda: sheet(window, window.commands), "F1")],
        [Command("about", "&About Winstage", partial(Lazy("ui.window.about:show_about"), window))],
    ]
