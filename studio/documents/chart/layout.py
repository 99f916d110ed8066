"""Lays a flowchart out like a railway: each lane runs left to right, with its branches on sidings below."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple, Protocol, TypeAlias
from unicodedata import east_asian_width

from studio.documents.chart.parts import Branch, Call, Jump, Lane, Loop, Parts, State

Point: TypeAlias = tuple[float, float]

LABEL_SIZE, CAPTION_SIZE = 12, 10
BOX_HEIGHT, JUMP_HEIGHT, DIAMOND = 24, 18, 5
MARGIN, GAP, SIDING_GAP, CAPTION_HEIGHT, TITLE_HEIGHT = 10, 16, 7, 12, 14
LANE_GAP, LEAST_WIDTH = 4, 940
PAPER_WIDTH = 715
"""In px, about what A4 and Letter leave between their margins, so that the chart is printed at full size."""


class _Charted(Protocol):
    @property
    def lanes(self) -> Sequence[Lane]: ...


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Text(NamedTuple):
    x: float
    baseline: float
    text: str


class _Reach(NamedTuple):
    """How far some parts extend, and whether play runs out of their right-hand end."""

    x: float
    bottom: float
    runs_on: bool = True


class LaneLayout:
    """Everything in it is placed from the lane's own top left corner."""

    def __init__(self, lane: Lane, room: float = inf) -> None:
        """A lane that is wider than `room` goes on in a line below."""
        self.id = lane.id
        self.states: dict[State, Box] = {}
        self.jumps: list[tuple[Jump | Call, Box]] = []
        self.decisions: list[tuple[Point, str]] = []
        self.rails: list[tuple[Point, ...]] = []
        self.arrows: list[tuple[Point, int]] = []
        """Each tip, and 1 or -1 for pointing right or left."""
        self.captions: list[Text] = []
        self.title = Text(MARGIN, TITLE_HEIGHT + 1, lane.title.upper())
        self._captioned_to: dict[float, float] = {}
        first, *rest = _folded(lane, room)
        reach = self._run(first, MARGIN, y := TITLE_HEIGHT + 7 + _headroom(first))
        self.width = reach.x + MARGIN
        for line in rest:
            turn, between = reach.x + 6, reach.bottom + SIDING_GAP
            below = between + SIDING_GAP + _headroom(line)
            way = (turn, y), (turn, between), (MARGIN, between), (MARGIN, below), (MARGIN + 5, below)
            self.rails.append(((reach.x, y), *way))
            self.arrows.append((((MARGIN + turn) / 2, between), -1))
            reach = self._run(line, MARGIN + 5, y := below)
            self.width = max(self.width, reach.x + MARGIN)
        if reach.runs_on:
            self.arrows.append(((self._rail(reach.x, reach.x + 9, y), y), 1))
        self.height = reach.bottom + MARGIN

    def _run(self, parts: Parts, x: float, y: float, in_arm: bool = False) -> _Reach:
        reach = _Reach(x, y)
        for index, part in enumerate(parts):
            x, bottom = reach.x, reach.bottom
            match part:
                case str() if in_arm and index == 0 and parts[1:] and isinstance(parts[1], State):
                    self.captions.append(Text(x + GAP, y - BOX_HEIGHT / 2 - 3, part))
                    self._captioned_to[y] = x + GAP + text_width(part, CAPTION_SIZE)
                case str():
                    self.captions.append(Text(x + 11, y - 4, part))
                    reach = _Reach(self._rail(x, x + 9 + text_width(part, CAPTION_SIZE), y), y)
                case State():
                    box = self.states[part] = self._box(x, y, text_width(part.label) + 14, BOX_HEIGHT)
                    reach = _Reach(box.x + box.width, box.y + box.height)
                case Jump() | Call():
                    box = self._box(x, y, text_width(part.title, CAPTION_SIZE + 1) + 18, JUMP_HEIGHT)
                    self.jumps.append((part, box))
                    reach = _Reach(box.x + box.width, box.y + box.height, runs_on=isinstance(part, Call))
                case Branch():
                    reach = self._branch(part, x, y)
                case Loop():
                    reach = self._loop(part, x, y)
            reach = reach._replace(bottom=max(reach.bottom, bottom))
        return reach

    def _branch(self, branch: Branch, x: float, y: float) -> _Reach:
        fork = self._decision(x, y, branch.question)
        ends: list[tuple[_Reach, float]] = []
        for arm in branch.arms:
            level = ends[-1][0].bottom + SIDING_GAP + _headroom(arm) if ends else y
            if ends:
                self.rails.append(((fork, y), (fork, level), (fork + 5, level)))
            start = fork + 5 if ends else self._rail(fork, fork + 5, y)
            ends.append((self._run(arm, start, level, in_arm=True), level))
        right = max(max(end.x + 9, self._captioned_to.get(level, 0) + 4) for end, level in ends)
        for end, level in ends:
            if end.runs_on:
                self.rails.append(((end.x, level), (right, level), (right, y), (right + 5, y)))
        return _Reach(right + 5, ends[-1][0].bottom, any(end.runs_on for end, _ in ends))

    def _loop(self, loop: Loop, x: float, y: float) -> _Reach:
        start = x + 10
        body = self._run(loop.body, self._rail(x, start + 5, y), y)
        far = self._rail(body.x, max(body.x, start + text_width(loop.again, CAPTION_SIZE) - 12), y)
        end, level = self._decision(far, y, loop.question), body.bottom + SIDING_GAP + 2
        self.rails.append(((end, y), (end, level), (start, level), (start, y), (start + 5, y)))
        middle = (start + end) / 2
        self.arrows.append(((middle, level), -1))
        self.captions.append(Text(middle - text_width(loop.again, CAPTION_SIZE) / 2, level + 13, loop.again))
        return _Reach(self._rail(end, end + DIAMOND, y), level + CAPTION_HEIGHT)

    def _decision(self, x: float, y: float, question: str) -> float:
        x = self._rail(x, max(x + 12, self._captioned_to.get(y, 0) - GAP), y)
        self.decisions.append(((x, y), question))
        return x

    def _box(self, x: float, y: float, width: float, height: float) -> Box:
        left = self._rail(x, x + GAP, y)
        self.arrows.append(((left, y), 1))
        return Box(left, y - height / 2, width, height)

    def _rail(self, start: float, end: float, y: float) -> float:
        self.rails.append(((start, y), (end, y)))
        return end


class ChartLayout:
    """The lanes in reading order. Short ones share a row."""

    def __init__(self, chart: _Charted, room: float | None = None, only: Lane | None = None) -> None:
        lanes = [LaneLayout(lane, room or LEAST_WIDTH) for lane in ([only] if only else chart.lanes)]
        self.width = max(room or LEAST_WIDTH, *(lane.width for lane in lanes))
        rows: list[list[LaneLayout]] = [[]]
        for lane in lanes:
            if sum(each.width + LANE_GAP for each in rows[-1]) + lane.width > self.width:
                rows.append([])
            rows[-1].append(lane)
        self.lanes: dict[LaneLayout, Box] = {}
        top = 0.0
        for row in rows:
            left, height = 0.0, max(lane.height for lane in row)
            for lane in row:
                self.lanes[lane] = Box(
                    left, top, self.width - left if lane is row[-1] else lane.width, height
                )
                left += lane.width + LANE_GAP
            top += height + LANE_GAP
        self.height = top - LANE_GAP


def _folded(lane: Lane, room: float) -> list[Parts]:
    lines: list[Parts] = [()]
    for part in lane.parts:
        longer = Lane(lane.id, "", (*lines[-1], part))
        if room < inf and lines[-1] and LaneLayout(longer).width + 5 > room:
            lines.append(())
        lines[-1] += (part,)
    return lines


def text_width(text: str, size: int = LABEL_SIZE) -> int:
    """A little generous, since a browser picks its own sans-serif face."""
    ems = (
        1 if east_asian_width(letter) in "WF" or letter in "MW@" else 0.7 if letter.isupper() else 0.52
        for letter in text
    )
    return round(sum(ems) * size)


def _headroom(parts: Parts) -> float:
    """What the parts need above their rail."""
    needs = [0.0]
    for before, part in zip((None, *parts), parts, strict=False):
        match part:
            case str():
                needs.append(CAPTION_HEIGHT)
            case State():
                captioned = isinstance(before, str) and before is parts[0]
                needs.append(BOX_HEIGHT / 2 + CAPTION_HEIGHT * captioned)
            case Jump() | Call():
                needs.append(JUMP_HEIGHT / 2)
            case Branch():
                needs.append(_headroom(part.arms[0]))
            case Loop():
                needs.append(_headroom(part.body))
    return max(needs)
