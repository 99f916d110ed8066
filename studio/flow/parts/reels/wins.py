"""Line, ways, cluster and scatter wins."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from studio.base.time import Ticks
from studio.flow.parts.reels.cabinet import Cabinet
from studio.flow.parts.reels.stamps import Place
from studio.flow.parts.reels.symbols import Moment
from studio.project.project import Project
from studio.project.symbols import State
from studio.rounds.slot import Win
from studio.timeline.nodes import Node, Stroke

Point = tuple[float, float]


def show_wins(cabinet: Cabinet, wins: Sequence[Win], payout: int | None, state: State, length: Ticks) -> None:
    """With the round's `payout`, each has a label, which never shows more than that."""
    cabinet.play(lambda at: _highlight(cabinet, wins, at, payout, state), length)
    cabinet.cast.settle()


def describe(project: Project, win: Win, payout: int) -> str:
    caption = {
        "line": "a_line_pays" if win.line is None else "line_pays",
        "ways": "one_way_pays" if win.ways == 1 else "ways_pay" if win.ways else "some_ways_pay",
        "cluster": "cluster_pays",
        "scatter": "scatter_pays",
    }[win.kind]
    say, amount = project.captions.say, project.settings.currency.show(min(win.amount, payout))
    said = say(caption, amount=amount, line=win.line, ways=win.ways, count=len(set(win.cells)))
    return say("multiplied_win", win=said, multiplier=f"{win.multiplier:g}") if win.multiplier > 1 else said


def _highlight(
    cabinet: Cabinet, wins: Sequence[Win], at: Moment, payout: int | None, state: State
) -> Iterator[Node]:
    grid, marks = cabinet.grid, cabinet.show.project.symbols.wins
    yield from cabinet.reacting(at, (cell for win in wins for cell in win.cells), state, "dim")
    taken: list[Point] = []
    for number, win in enumerate(wins):
        points = [grid.offset(reel, row, grid.shape[reel]) for reel, row in win.cells] or [(0, 0)]
        if win.kind == "line" and marks.line_width:
            path = [grid.offset(reel, row, grid.shape[reel]) for reel, row in enumerate(win.path)]
            color = marks.line_colors[(number if win.line is None else win.line - 1) % len(marks.line_colors)]
            line = Stroke(tuple(path or sorted(points)), marks.line_width, int(color[1:], 16))
            yield cabinet.show.spots["over_symbols"].node(f"line[{number}]", line)
        if payout is not None:
            taken.append(point := _label_place(points, taken, marks.label_size))
            amount, size = min(win.amount, payout), min(marks.label_size, grid.cell_height // 2)
            yield from cabinet.clip(
                at, "win_label", "win_labels", Place(f"win[{number}]", *point), amount=amount, size=size
            )


def _label_place(points: Sequence[Point], taken: Sequence[Point], size: float) -> Point:
    """The win's own cell that is nearest its middle and clear of the other labels."""
    middle = fmean(x for x, _ in points), fmean(y for _, y in points)

    def crowded(point: Point) -> bool:
        return any(abs(point[0] - x) < 4 * size and abs(point[1] - y) < 1.2 * size for x, y in taken)

    return min(points, key=lambda point: (crowded(point), math.dist(point, middle)))
