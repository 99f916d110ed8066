"""Line, ways, cluster and scatter wins, and the spin's total."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.stamps import Place
from studio.flow.slot.symbols import Moment
from studio.rounds.slot import Win
from studio.timeline.nodes import Node, Stroke

Point = tuple[float, float]


def present_wins(cabinet: Cabinet, wins: Sequence[Win]) -> None:
    """All together; then lines and ways, which overlap, each on its own."""
    show = cabinet.show
    one_by_one = len(wins) > 1 and any(win.kind in ("line", "ways") for win in wins)
    with show.phase("line_win", wins=len(wins)):
        message = (
            _describe(cabinet, wins[0]) if len(wins) == 1 else show.caption("several_wins", count=len(wins))
        )
        together = cabinet.but(message=message)
        together.play(lambda at: _highlight(cabinet, wins, at, labelled=not one_by_one), "all_ms")
        for win in wins if one_by_one else ():
            show.mark("each_win", 0)
            alone = cabinet.but(message=_describe(cabinet, win))
            alone.play(lambda at, win=win: _highlight(cabinet, [win], at, labelled=True), "each_ms")  # type: ignore[misc]
    cabinet.cast.settle()


def _describe(cabinet: Cabinet, win: Win) -> str:
    caption = {
        "line": "a_line_pays" if win.line is None else "line_pays",
        "ways": "one_way_pays" if win.ways == 1 else "ways_pay" if win.ways else "some_ways_pay",
        "cluster": "cluster_pays",
        "scatter": "scatter_pays",
    }[win.kind]
    said = cabinet.say(caption, win.amount, line=win.line, ways=win.ways, count=len(set(win.cells)))
    if win.multiplier > 1:
        return cabinet.show.caption("multiplied_win", win=said, multiplier=f"{win.multiplier:g}")
    return said


def _highlight(cabinet: Cabinet, wins: Sequence[Win], at: Moment, labelled: bool) -> Iterator[Node]:
    grid, marks = cabinet.grid, cabinet.show.project.symbols.wins
    yield from cabinet.reacting(at, (cell for win in wins for cell in win.cells), "win", "dim")
    taken: list[Point] = []
    for number, win in enumerate(wins):
        points = [grid.offset(reel, row, grid.shape[reel]) for reel, row in win.cells] or [(0, 0)]
        if win.kind == "line" and marks.line_width:
            path = [grid.offset(reel, row, grid.shape[reel]) for reel, row in enumerate(win.path)]
            color = marks.line_colors[(number if win.line is None else win.line - 1) % len(marks.line_colors)]
            line = Stroke(tuple(path or sorted(points)), marks.line_width, int(color[1:], 16))
            yield cabinet.show.spots["over_symbols"].node(f"line[{number}]", line)
        if labelled:
            taken.append(point := _label_place(points, taken, marks.label_size))
            amount, size = min(win.amount, cabinet.payout), min(marks.label_size, grid.cell_height // 2)
            yield from cabinet.clip(
                at, "win_label", "win_labels", Place(f"win[{number}]", *point), amount=amount, size=size
            )


def _label_place(points: Sequence[Point], taken: Sequence[Point], size: float) -> Point:
    """The win's own cell that is nearest its middle and clear of the other labels."""
    middle = fmean(x for x, _ in points), fmean(y for _, y in points)

    def crowded(point: Point) -> bool:
        return any(abs(point[0] - x) < 4 * size and abs(point[1] - y) < 1.2 * size for x, y in taken)

    return min(points, key=lambda point: (crowded(point), math.dist(point, middle)))


def present_total(cabinet: Cabinet, amount: int, counts_up: bool) -> None:
    """`cabinet` already has the new total in its meters."""
    show = cabinet.show
    with show.phase("total_win"):
        counting = show.duration("count_ms") if counts_up else 0
        standing = show.duration("free_spin_show_ms" if cabinet.in_feature else "show_ms")
        arguments = {"amount": min(amount, cabinet.payout), "bet": cabinet.bet, "width": cabinet.grid.width}
        banner = show.begin_clip("total_win", arguments, {"through_count": counting, "after_count": standing})
        if counts_up:
            show.play_clip(banner, cabinet.but(message="").drawing(), "through_count")
        show.play_clip(banner, cabinet.drawing(), "after_count")
