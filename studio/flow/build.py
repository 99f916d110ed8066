"""Project and take in, timeline out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from studio.flow.cards.game import play_cards
from studio.flow.cards.table import read_table
from studio.flow.recovery import draw_recovery
from studio.flow.slot.cabinet import read_board
from studio.flow.slot.game import play_slot
from studio.project.project import Project
from studio.project.settings import Template
from studio.timeline.director import Director, LogEnded
from studio.timeline.log import Take
from studio.timeline.nodes import Node
from studio.timeline.timeline import Timeline


class Flow(NamedTuple):
    play: Callable[[Director], NoReturn]
    """Plays round after round, until the log runs out."""
    read_board: Callable[[Sequence[Node]], dict[str, Any]]
    """The cards or symbols that a frame shows."""


FLOWS: dict[Template, Flow] = {"cards": Flow(play_cards, read_table), "slot": Flow(play_slot, read_board)}


def build_timeline(project: Project, take: Take) -> Timeline:
    director = Director(project, take, draw_recovery)
    try:
        FLOWS[project.settings.template].play(director)
    except LogEnded as ended:
        return Timeline(director, ended.awaited)
