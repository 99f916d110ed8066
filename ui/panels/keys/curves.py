"""Tracks as curves: where their keys and Bézier handles lie. Those in one unit share a scale."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF

from studio.base.time import MS, from_ms
from studio.project.changes.keys import KeyRef
from studio.project.changes.tracks import track_property
from studio.project.clips.tracks import HOLD, Bezier, Key, TrackName
from studio.timeline.clips.curves import Curve, ease_of
from ui.panels.keys.key_times import KeyTimes
from ui.panels.keys.metrics import ROWS_TOP
from ui.panels.keys.painting import x_of
from ui.panels.timeline.view import View
from ui.style import theme

COLOURS = (theme.ERROR, theme.GOOD, theme.LINK, "#d9a0ff", "#6fd6d6", theme.STALE, "#e6e27a", "#ff9fcb")
_MARGIN_PX, _PX_A_SAMPLE, _SAMPLES_TO_FIT = 12, 3, 12
_SPAN_IF_FLAT = {"px": 100, "px/s²": 1000, "°": 90}
Line: TypeAlias = tuple[NDArray[np.float64], NDArray[np.float64]]
"""Across and up. It has a gap at a NaN."""


class Scale(NamedTuple):
    """The values at the plot's lower and upper edges."""

    low: float
    high: float


class Handle(NamedTuple):
    key: KeyRef
    """The key that the eased way leads to."""
    end: int
    """0 at the key before, and 1 at that key."""


def as_bezier(key: Key) -> Bezier | None:
    """For a named ease, the one that meets it at a third and at two thirds. None if none comes near."""
    if not isinstance(key.ease, str):
        return key.ease
    if key.ease.startswith((HOLD, "Stepped", "Elastic", "Bounce")):
        return None
    early, late = (27 * ease_of(key.ease, key.overshoot)(share) for share in (1 / 3, 2 / 3))
    return 0.333, round((2 * early - late + 6) / 18, 3), 0.667, round((2 * late - early - 15) / 18, 3)


class Curves:
    def __init__(
        self,
        placing: KeyTimes,
        tracks: Sequence[str],
        view: View,
        height: int,
        scales: dict[str, Scale] | None,
    ) -> None:
        """Without `scales`, it fits them to the curves."""
        self.placing, self.view, self._height = placing, view, max(height - ROWS_TOP, 4 * _MARGIN_PX)
        self.curves = {track: self._plotted(track) for track in tracks}
        self.scales = scales if scales and scales.keys() >= self.curves.keys() else self._fitted()

    def colour(self, track: str) -> str:
        return COLOURS[[*self.curves].index(track) % len(COLOURS)] if track in self.curves else ""

    def is_number(self, track: str) -> bool:
        return track_property(self.placing.clip, track).type == "number"

    def per_pixel(self, track: str) -> float:
        low, high = self.scales[track]
        return (high - low) / self._height

    def point(self, track: str, own_ms: float, value: float) -> QPointF:
        x = x_of(self.view, self.placing.lane(track).on_ruler(own_ms))
        return QPointF(x, ROWS_TOP + (self.scales[track].high - value) / self.per_pixel(track))

    def places(self) -> Iterator[tuple[KeyRef, QPointF]]:
        for track, curve in self.curves.items():
            for index, (ms, value) in enumerate(zip(curve.times, curve.values, strict=True)):
                yield (track, index), self.point(track, ms, value)

    def way_to(self, key: KeyRef) -> tuple[QPointF, QPointF]:
        track, index = key
        curve = self.curves[track]
        start, end = (self.point(track, curve.times[each], curve.values[each]) for each in (index - 1, index))
        return start, end

    def handles(self, selected: Collection[KeyRef]) -> Iterator[tuple[Handle, QPointF, QPointF]]:
        """Of the ways to and from the selected keys, each with its key's place and its own."""
        ways = {(track, index + step) for track, index in selected if track in self.curves for step in (0, 1)}
        for track, index in sorted(ways):
            curve = self.curves[track]
            if (
                0 < index < len(curve.keys)
                and curve.kind == "number"
                and (ease := as_bezier(curve.keys[index]))
            ):
                start, end = ends = self.way_to((track, index))
                for side, (across, up) in enumerate((ease[:2], ease[2:])):
                    place = start + QPointF((end.x() - start.x()) * across, (end.y() - start.y()) * up)
                    yield Handle((track, index), side), ends[side], place

    def lines(self, track: str) -> tuple[Line, Line]:
        """As it plays up to the clip's end, with its repeats and its shake; and from key to key."""
        placing, curve = self.placing, self.curves[track]
        basis = (
            track,
            curve.values,
            curve.times,
            self.view,
            placing.lane(track),
            placing.edges,
            placing.run.clock.starts,
            placing.run.seed,
        )
        played, keyed = curve.track.derived("lines", basis, lambda: (self._played(track), self._keyed(track)))
        return self._in_pixels(track, played), self._in_pixels(track, keyed)

    def _in_pixels(self, track: str, line: Line) -> Line:
        (times, values), view = line, self.view
        origin, pace = self.placing.lane(track)
        across = view.left + ((origin + times * pace) * MS - view.start) / view.scale
        return across, ROWS_TOP + (self.scales[track].high - values) / self.per_pixel(track)

    def _keyed(self, track: str) -> Line:
        curve = self.curves[track]
        times = self._samples(track, curve.times[0], curve.times[-1])
        return np.array(times), np.array([curve.at(ms) for ms in times])

    def _played(self, track: str) -> Line:
        curve, placing, lane, values = self.curves[track], self.placing, self.placing.lane(track), []
        if not (curve.cycles or curve.track.shake):
            times = [
                0,
                curve.times[0],
                math.nan,
                curve.times[-1],
                max(lane.own(placing.edges[-1]), curve.times[-1]),
            ]
            return np.array(times), np.array([curve.values[0]] * 3 + [curve.values[-1]] * 2)
        begun, name = placing.played_ms(lane.on_ruler(curve.times[0])), TrackName.of(track)
        for ms in (times := self._samples(track, 0, lane.own(placing.edges[-1]))):
            played = placing.played_ms(lane.on_ruler(ms))
            value = curve.at(curve.within_a_pass(played - begun) if curve.cycles else ms)
            if curve.track.shake:
                value *= placing.run.wobble(name.layer, name.property, curve, from_ms(played))
            values.append(value)
        return np.array(times), np.array(values)

    def _samples(self, track: str, first: float, last: float) -> list[float]:
        """Of the track's own time, in view. A jump at a key is upright."""
        lane, view = self.placing.lane(track), self.view
        first, last = max(first, lane.own(view.start / MS)), min(last, lane.own(view.end / MS))
        step = view.ticks(_PX_A_SAMPLE) / MS / lane.pace
        times = {first + step * each for each in range(int((last - first) / step) + 1)} | {last}
        times |= {each for ms in self.curves[track].times for each in (ms - step / 100, ms)}
        return [ms for ms in sorted(times) if first <= ms <= last]

    def _plotted(self, track: str) -> Curve:
        """A path, a colour or words rise by one at each key, which shows their eases."""
        curve = self.placing.curve(track)
        if curve.kind in ("number", "flag"):
            rest = self.placing.run.rest(*TrackName.of(track)[:2])
            heights = [
                float(rest if value is None else bool(value) if curve.kind == "flag" else value)
                for value in curve.values
            ]
        else:
            heights = [float(index) for index in range(len(curve.keys))]
        return Curve(
            curve.track, curve.keys, heights, "flag" if curve.kind in ("flag", "words") else "number"
        )

    def _fitted(self) -> dict[str, Scale]:
        units = {
            track: track_property(self.placing.clip, track).unit if self.is_number(track) else track
            for track in self.curves
        }
        reached: dict[str, list[float]] = {}
        for track, curve in self.curves.items():
            values = reached.setdefault(units[track], [])
            values += [*curve.values, *(-value for value in curve.values if curve.track.shake)]
            for index, key in enumerate(curve.keys[1:] if curve.kind == "number" else ()):
                if key.ease != "Linear":
                    eased, start = ease_of(key.ease, key.overshoot), curve.values[index]
                    shares = [eased(each / _SAMPLES_TO_FIT) for each in range(_SAMPLES_TO_FIT)]
                    shares += (as_bezier(key) or ())[1::2]
                    values += (start + (curve.values[index + 1] - start) * share for share in shares)
        scales = {}
        for unit, values in reached.items():
            low, high = min(values), max(values)
            span = high - low if high - low > 1e-6 else _SPAN_IF_FLAT.get(unit, 1)
            half = span / 2 * self._height / (self._height - 2 * _MARGIN_PX)
            scales[unit] = Scale((low + high) / 2 - half, (low + high) / 2 + half)
        return {track: scales[unit] for track, unit in units.items()}
