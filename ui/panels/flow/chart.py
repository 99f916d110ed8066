"""Where a routine's boxes, frames and arrows go, at a given width."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from studio.project.edits import value_at
from studio.project.flow.expression_text import written
from studio.project.flow.steps import AnyStep, Arm, ChooseStep, EachStep, RepeatStep, StepPath, Steps
from studio.project.project import Project
from ui.panels.flow import words

MARGIN, GAP, INSET, PAD, LINE, ICON = 10, 18, 9, 5, 16, 28
WRAPPED = Qt.TextFlag.TextWordWrap
_NARROWEST_ARM, _RAIL, _NARROWEST = 165, 12, 150


@dataclass
class Box:
    path: StepPath
    step: AnyStep | Arm
    title: str
    detail: str
    condition: str
    fault: str
    head: QRectF
    whole: QRectF
    """With the steps inside it."""


class Gap(NamedTuple):
    """Where a step could go."""

    path: StepPath
    rect: QRectF
    is_empty: bool = False
    """Its list has no steps, so it is drawn as an invitation."""


class Line(NamedTuple):
    points: list[QPointF]
    is_arrow: bool = True


class RoutineChart:
    def __init__(
        self,
        project: Project,
        routine: StepPath,
        faults: Mapping[StepPath, str],
        width: float,
        type_: QFontMetricsF,
    ) -> None:
        self.boxes: dict[StepPath, Box] = {}
        """From the top, and each before those inside it."""
        self.gaps: list[Gap] = []
        self.lines: list[Line] = []
        self._project, self._faults, self._type = project, faults, type_
        steps, self.width = getattr(value_at(project, routine), "steps", None), width
        self.height = MARGIN + (
            0 if steps is None else self._list(steps, (*routine, "steps"), MARGIN, 0, width - 2 * MARGIN)
        )

    def box_at(self, point: QPointF) -> Box | None:
        return next((each for each in reversed(self.boxes.values()) if each.whole.contains(point)), None)

    def gap_at(self, point: QPointF) -> Gap | None:
        """Only the middle of a gap, so that a frame can be clicked between its steps."""
        near = (each for each in self.gaps if each.is_empty or abs(each.rect.center().x() - point.x()) < 40)
        return next((each for each in near if each.rect.contains(point)), None)

    def nearest_gap(self, point: QPointF, moved: StepPath) -> Gap | None:
        def distance(gap: Gap) -> float:
            beside = max(gap.rect.left() - point.x(), point.x() - gap.rect.right(), 0)
            return abs(gap.rect.center().y() - point.y()) + beside

        outside = (each for each in self.gaps if each.path == moved or each.path[: len(moved)] != moved)
        return min(outside, key=distance, default=None)

    def _line(self, *points: tuple[float, float], is_arrow: bool = True) -> None:
        self.lines.append(Line([QPointF(*each) for each in points], is_arrow))

    def _list(self, steps: Steps, path: StepPath, x: float, y: float, width: float) -> float:
        """Each of these gives the height at which it ends."""
        middle = x + width / 2
        if not steps:
            self.gaps.append(Gap((*path, 0), QRectF(x, y + 8, width, 26), True))
            return y + 42
        for number, step in enumerate(steps):
            self.gaps.append(Gap((*path, number), QRectF(x, y, width, gap := GAP if number else GAP - 4)))
            self._line((middle, y), (middle, y + gap))
            y = self._step(step, (*path, number), x, y + gap, width)
        self.gaps.append(Gap((*path, len(steps)), QRectF(x, y, width, GAP - 6)))
        return y + GAP - 6

    def _box(self, step: AnyStep | Arm, path: StepPath, x: float, y: float, width: float) -> Box:
        title, detail = words.caption(self._project, path, step)
        condition = "" if step.when is True or isinstance(step, Arm) else f"only if {written(step.when)}"
        height = 2 * PAD + LINE * (1.0 + bool(detail) + bool(condition))
        if fault := self._faults.get(path, ""):
            height += self._type.boundingRect(QRectF(0, 0, width - ICON - PAD, 0), WRAPPED, fault).height()
        head = QRectF(x, y, width, round(height))
        self.boxes[path] = Box(
            path, step, title, detail, " ".join(condition.split()), fault, head, QRectF(head)
        )
        self.width = max(self.width, x + width + MARGIN)
        return self.boxes[path]

    def _step(self, step: AnyStep, path: StepPath, x: float, y: float, width: float) -> float:
        box = self._box(step, path, x, y, width := max(width, _NARROWEST))
        y = top = box.head.bottom()
        if isinstance(step, ChooseStep):
            y = self._arms(step, path, x, y, width)
        elif isinstance(step, EachStep | RepeatStep):
            y = self._list(step.steps, (*path, "steps"), x + INSET + 6, y, width - 2 * INSET - 6)
            if step.steps:
                middle, end = x + width / 2 + 3, y - 3
                self._line((middle, end - GAP + 9), (middle, end), (x + 8, end), (x + 8, top))
            y += 4
        elif hasattr(step, "steps"):
            y = self._list(step.steps, (*path, "steps"), x + INSET, y, width - 2 * INSET)
        box.whole.setBottom(y)
        return y

    def _arm(self, arm: Arm, path: StepPath, x: float, y: float, width: float) -> Box:
        box = self._box(arm, path, x, y, width)
        box.whole.setBottom(self._list(arm.steps, (*path, "steps"), x + 5, box.head.bottom(), width - 10))
        return box

    def _arms(self, step: ChooseStep, path: StepPath, x: float, y: float, width: float) -> float:
        """Side by side if they fit, and otherwise one under another, between two rails."""
        middle, count = x + width / 2, len(step.choose)
        paths = [(*path, "choose", number) for number in range(count)]
        if count and (share := (width - 6 * (count - 1)) / count) >= _NARROWEST_ARM:
            boxes = [
                self._arm(arm, way, x + number * (share + 6), y + GAP + 2, share)
                for number, (arm, way) in enumerate(zip(step.choose, paths, strict=True))
            ]
            end = max(each.whole.bottom() for each in boxes) + 9
            for box in boxes:
                own = box.head.center().x()
                self._line((middle, y), (middle, y + 7), (own, y + 7), (own, box.head.top()))
                self._line((own, box.whole.bottom()), (own, end), (middle, end), is_arrow=False)
            return end
        top, exits, left, right = y, [], x + 3, x + width - 3
        for arm, way in zip(step.choose, paths, strict=True):
            box = self._arm(arm, way, left + _RAIL, y + 8, width - 2 * _RAIL)
            self._line((left, top), (left, level := box.head.center().y()), (box.head.left(), level))
            exits.append((box.whole.right(), (y := box.whole.bottom()) - 6))
        for own, level in exits:
            self._line((own, level), (right, level), (right, y + 8), (middle, y + 8), is_arrow=False)
        return y + 8
