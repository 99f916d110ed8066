"""The View menu."""

from collections.abc import Sequence
from functools import partial

from studio.project.settings import Orientation
from ui.commands import Command, Groups
from ui.panels.timeline.commands import timeline_commands
from ui.stage.commands import stage_commands
from ui.window.docks import WORKSPACE_KEYS
from ui.window.frame import Frame
from ui.workbench import Workbench


def view_menu(window: Frame, bench: Workbench) -> Groups:
    return [_orientations(bench), *stage_commands(window, bench), timeline_commands(window), *_layout(window)]


def _orientations(bench: Workbench) -> Sequence[Command]:
    def orientation(name: Orientation, keys: str) -> Command:
        return Command(
            name,
            f"&{name.title()}",
            partial(bench.programme.set_orientation, name),
            keys,
            f"mdi6.crop-{name}",
            checked=lambda: bench.programme.orientation == name,
        )

    return [orientation("landscape", "Ctrl+1"), orientation("portrait", "Ctrl+2")]


def _layout(window: Frame) -> Groups:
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
                "large_stage",
                "Lar&ge Stage",
                lambda: window.workspaces.toggle_large_stage(),
                "F4",
                "mdi6.arrow-expand-all",
                about="Large stage: put away all panels but those on the right",
                checked=lambda: any(dock.put_away for dock in window.docks.values()),
                stays=True,
            ),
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
