"""The win plate. Its coins and sounds are cue rows of the timing table."""

from collections.abc import Iterator

from studio.base.time import Ticks
from studio.flow.cards.table import draw_table
from studio.flow.plate import plate, stand
from studio.rounds.cards import TableState
from studio.timeline.director import Director
from studio.timeline.motion import progress
from studio.timeline.nodes import Node


def present_win(show: Director, table: TableState) -> None:
    with show.phase("win"):
        length, enter, leave = (show.duration(name) for name in ("show_ms", "enter_ms", "leave_ms"))
        behind, amount = draw_table(show, table), show.project.settings.currency.show(table.win)

        def draw(elapsed: Ticks) -> Iterator[Node]:
            yield from behind(elapsed)
            left = progress(elapsed - (length - leave), leave)
            yield from plate(show, "win", "YOU WON", amount, progress(elapsed, enter), left)

        stand(show, "win", length, leave, draw)
