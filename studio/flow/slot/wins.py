"""Line, ways, cluster and scatter wins, and the spin's total."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from studio.flow.slot.cabinet import BACKING, DIMMED, Cabinet, tag
from studio.rounds.slot import Win
from studio.timeline.motion import between, eased, hump
from studio.timeline.nodes import Fill, Node, Stroke

Point = tuple[float, float]

LINE_COLORS = (
    0xFFD24A,
    0x4AD8FF,
    0xFF6FA8,
    0x8CF06A,
    0xC58CFF,
    0xFF9A3D,
    0x5B8CFF,
    0xFF5A4F,
    0x4FF0C8,
    0xF4F4FF,
)
LABEL_SIZE = 50
SWELL = 0.12
POP_SHARE = 0.2
"""The part of a label's time in which it pops in."""


def present_wins(cabinet: Cabinet, wins: Sequence[Win]) -> None:
    """All together; then lines and ways, which overlap, each on its own."""
    show = cabinet.show
    one_by_one = len(wins) > 1 and any(win.kind in ("line", "ways") for win in wins)
    with show.phase("line_win", wins=len(wins)):
        together = cabinet.but(message=_describe(cabinet, wins[0]) if len(wins) == 1 else f"{len(wins)} WINS")
        together.play(lambda part: _highlight(cabinet, wins, part, labelled=not one_by_one), "all_ms")
        for win in wins if one_by_one else ():
            show.mark("each_win", 0)
            alone = cabinet.but(message=_describe(cabinet, win))
            alone.play(lambda part, win=win: _highlight(cabinet, [win], part, labelled=True), "each_ms")  # type: ignore[misc]


def _describe(cabinet: Cabinet, win: Win) -> str:
    what = {
        "line": "A LINE PAYS" if win.line is None else f"LINE {win.line} PAYS",
        "ways": "1 WAY PAYS" if win.ways == 1 else f"{win.ways or ''} WAYS PAY".strip(),
        "cluster": f"A CLUSTER OF {len(set(win.cells))} PAYS",
        "scatter": f"{len(set(win.cells))} ANYWHERE PAY",
    }[win.kind]
    return f"{what} {cabinet.money(win.amount)}" + (
        f"  (WITH ×{win.multiplier:g})" if win.multiplier > 1 else ""
    )


def _highlight(cabinet: Cabinet, wins: Sequence[Win], part: float, labelled: bool) -> Iterator[Node]:
    grid, spots = cabinet.grid, cabinet.show.spots
    cells = dict.fromkeys(cell for win in wins for cell in win.cells)
    yield from cabinet.symbols(without=cells, alpha=DIMMED)
    for cell in cells:
        yield cabinet.glow(cell)
        yield from cabinet.symbol(cell, scale=1 + SWELL * hump(part, 2))
    taken: list[Point] = []
    for number, win in enumerate(wins):
        points = [grid.offset(reel, row, grid.shape[reel]) for reel, row in win.cells] or [(0, 0)]
        if win.kind == "line":
            path = [grid.offset(reel, row, grid.shape[reel]) for reel, row in enumerate(win.path)]
            color = LINE_COLORS[(number if win.line is None else win.line - 1) % len(LINE_COLORS)]
            yield spots["over_symbols"].node(
                f"line[{number}]", Stroke(tuple(path or sorted(points)), 5, color)
            )
        if labelled:
            taken.append(place := _label_place(points, taken))
            size = between(0.4, 1, eased(part / POP_SHARE, "Back"))
            spot, amount = spots["win_labels"].moved(*place), cabinet.money(win.amount)
            yield from tag(spot, f"win[{number}]", amount, min(LABEL_SIZE, grid.cell_height // 2), scale=size)


def _label_place(points: Sequence[Point], taken: Sequence[Point]) -> Point:
    """The win's own cell that is nearest its middle and clear of the other labels."""
    middle = fmean(x for x, _ in points), fmean(y for _, y in points)

    def crowded(point: Point) -> bool:
        return any(
            abs(point[0] - x) < 4 * LABEL_SIZE and abs(point[1] - y) < 1.2 * LABEL_SIZE for x, y in taken
        )

    return min(points, key=lambda point: (crowded(point), math.dist(point, middle)))


def present_total(cabinet: Cabinet, amount: int, counts_up: bool) -> None:
    """`cabinet` already has the new total in its meters."""
    show = cabinet.show
    with show.phase("total_win"):
        if counts_up:
            counting = cabinet.but(message="")
            counting.play(
                lambda part: banner(counting, "TOTAL WIN", cabinet.money(int(amount * part)), part),
                "count_ms",
            )
        standing = "free_spin_show_ms" if cabinet.in_feature else "show_ms"
        cabinet.play(lambda _: banner(cabinet, "TOTAL WIN", cabinet.money(amount), 1), standing)


def banner(cabinet: Cabinet, title: str, value: str, entered: float) -> Iterator[Node]:
    """The board, with a dark band across it."""
    spot, shown = cabinet.show.spots["win_labels"], eased(entered / POP_SHARE, "Quad")
    yield from cabinet.symbols()
    yield spot.node("band", Fill(cabinet.grid.width, 170, BACKING), alpha=0.78 * shown)
    yield cabinet.caption(spot.moved(0, -48), "title", title, 44, alpha=shown)
    yield cabinet.caption(spot.moved(0, 26), "amount", value, 104, alpha=shown)
