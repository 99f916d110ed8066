"""A respin: each cell that is not locked turns by itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from studio.base.time import Ticks
from studio.flow.parts.reels.cabinet import Cabinet
from studio.flow.parts.reels.reel_motion import filler
from studio.flow.parts.reels.styles import Column, style_of
from studio.flow.parts.reels.symbols import Moment
from studio.timeline.nodes import Node


def turn_free_cells(cabinet: Cabinet, spin: Ticks, gap: Ticks, bounce: Ticks, passing: Ticks) -> None:
    free = dict.fromkeys(cell for cell in cabinet.grid.cells() if cell not in cabinet.locked)
    speed, strip = 2 / max(passing, 1), filler(replace(cabinet, strips=()), 0)
    strip = [*strip, *strip, *(cabinet.board[reel][row] for reel, row in sorted(cabinet.locked)[:1])]
    times = {reel: spin + turn * gap for turn, reel in enumerate(dict.fromkeys(reel for reel, _ in free))}

    def moving(at: Moment) -> Iterator[Node]:
        style = style_of(cabinet.grid.motion)
        yield from cabinet.symbols(at, without=free)
        for reel, row in free:
            column = Column(cabinet, at, reel, range(row, row + 1), strip, passing, speed)
            yield from style.arriving(column, at.elapsed - times[reel], 0, bounce)

    cabinet.show.mark("reel_land", *times.values())
    cabinet.land(times, free)
    cabinet.play(moving, max(times.values(), default=0) + bounce)
