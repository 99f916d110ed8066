"""The commands that keep the project's list of scenarios."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from studio.project.scenario import Scenario
from ui import scenarios
from ui.commands import Command
from ui.playback.programme import Programme
from ui.workbench import Workbench

_MENU = "Scenar&ios"


def scenario_commands(window: QWidget, bench: Workbench) -> Sequence[Command]:
    programme = bench.programme

    def has_a_round() -> bool:
        return _round_at_hand(programme) is not None

    def plays_its_own() -> bool:
        return programme.own_scenario is not None

    return [
        Command(
            "save_round",
            "Sa&ve the Round as a Scenario…",
            partial(_save, window, bench),
            enabled=has_a_round,
            submenu=_MENU,
        ),
        Command(
            "replace_scenario",
            "Re&place a Scenario with the Round…",
            partial(_replace, window, bench),
            enabled=lambda: has_a_round() and bool(bench.document.project.scenarios),
            submenu=_MENU,
        ),
        Command(
            "rename_scenario",
            "&Rename This Scenario…",
            partial(scenarios.rename_playing, window, bench),
            enabled=plays_its_own,
            submenu=_MENU,
        ),
        Command(
            "delete_scenario",
            "&Delete This Scenario",
            partial(scenarios.delete_playing, bench),
            enabled=plays_its_own,
            submenu=_MENU,
        ),
    ]


def _round_at_hand(programme: Programme) -> tuple[Scenario, str] | None:
    """The forced round while it waits, and otherwise the last one played; with what to call it."""
    if programme.forced:
        return Scenario(round=programme.forced), "the forced round"
    return (played, "the last round played") if (played := programme.last_played()) else None


async def _save(window: QWidget, bench: Workbench) -> None:
    names = (f"round-{number}" for number in count(1))
    if found := _round_at_hand(bench.programme):
        free = next(each for each in names if each not in bench.document.project.scenarios)
        await scenarios.save_scenario(window, bench, *found, free)


async def _replace(window: QWidget, bench: Workbench) -> None:
    if found := _round_at_hand(bench.programme):
        await scenarios.replace_scenario(window, bench, *found)
