"""The way that a clip's layer takes across the stage, with a point for each key and one for each bend."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from studio.base.time import Ticks
from studio.project.changes.clip_layers import lineage
from studio.project.changes.keys import change_keys, keys_of
from studio.project.edits import Changes
from studio.timeline.clips.curves import bowed
from ui.stage.clip_tools.grips import as_complex, as_point, move_layers, shifted_in
from ui.stage.clip_tools.moment import Moment, track_name
from ui.stage.gizmos.figure import Figure, Grip, Handle, along_an_axis
from ui.style.theme import LINK

_SAMPLES, _MOST_POINTS = 60, 60
_MOST_BEND = 10


def motion_path(moment: Moment, layer: str) -> Figure | None:
    """None if no keys move the layer itself."""
    clock = moment.drawing.run.clock
    tracks = [track for name in ("x", "y", "place") if (track := moment.track(layer, name))]
    key_times = sorted({key.ms for track in tracks for key in keys_of(track, moment.orientation)})
    times = {ms: comings[0] for ms in key_times if (comings := clock.comings(ms))}
    if len(times) < 2:
        return None
    if len(times) > _MOST_POINTS:  # Any more could not be told apart.
        times = dict(sorted(sorted(times.items(), key=lambda at: abs(at[0] - moment.key_ms))[:_MOST_POINTS]))
    first, last = min(times.values()), max(times.values())
    samples = {*times.values(), *(first + (last - first) * step // _SAMPLES for step in range(_SAMPLES))}
    places = dict(_pivots(moment, layer, sorted(samples)))
    figure = Figure("", LINK, move_layers(moment, [layer]), frame=True)
    figure.outline.addPolygon(QPolygonF([*map(as_point, places.values())]))
    for ms, time in times.items():
        if grip := _point(moment._replace(time=time, key_ms=ms, auto_key=True), layer):
            figure.handles.append(Handle(as_point(places[time]), grip))
    figure.handles += _bends(moment, layer, {ms: places[time] for ms, time in times.items()})
    return figure


def _pivots(moment: Moment, layer: str, times: list[Ticks]) -> Iterator[tuple[Ticks, complex]]:
    """Without its shakes, which would only blur the way."""
    drawing, run = moment.drawing, moment.drawing.run
    keyed = [name for name in "xy" if moment.track(layer, name)]
    is_carried = moment.track(layer, "place") or any(
        each in run.curves for each in lineage(moment.clip, layer)[1:]
    )
    space, rest = drawing.pose_of(layer, 0).parent, {name: run.rest(layer, name) for name in "xy"}
    for time in times:
        own = rest | {name: run.unmarked(layer, name, time) for name in keyed}
        space = drawing.pose_of(layer, time).parent if is_carried else space
        yield time, space.carried(complex(own["x"], own["y"]))


def _point(at_key: Moment, layer: str) -> Grip | None:
    """A key that names a stage layer or a parameter is where that is, and cannot be dragged."""
    track, index = at_key.track(layer, "place"), at_key.key_here(layer, "place")
    if track and index is not None:
        is_free = isinstance(keys_of(track, at_key.orientation)[index].value, tuple)
        return move_layers(at_key, [layer])._replace(text=f"Move a key of {layer}") if is_free else None

    def pull(drag: QPointF, constrained: bool) -> Changes:
        return shifted_in(
            at_key, layer, at_key.drawing.pose_of(layer, at_key.time).parent, along_an_axis(drag, constrained)
        )

    return Grip(f"Move a key of {layer}", pull)


def _bends(moment: Moment, layer: str, places: dict[float, complex]) -> Iterator[Handle]:
    if (track := moment.track(layer, "place")) is None:
        return
    for index, (before, key) in enumerate(pairwise(keys_of(track, moment.orientation)), 1):
        if before.ms in places and key.ms in places and abs(way := places[key.ms] - places[before.ms]) >= 1:
            middle = bowed(places[before.ms], places[key.ms], key.bend, 0.5)
            yield Handle(as_point(middle), _bend(moment, layer, index, key.bend, way), round=True)


def _bend(moment: Moment, layer: str, index: int, start: float, way: complex) -> Grip:
    def pull(drag: QPointF, constrained: bool) -> Changes:
        bend = round(start - (as_complex(drag) / way).imag, 1 if constrained else 3)
        keys = [(track_name(layer, "place"), index)]
        bend = min(max(bend, -_MOST_BEND), _MOST_BEND)
        return change_keys(moment.project, moment.name, keys, moment.orientation, bend=bend)

    return Grip(f"Bend the path of {layer}", pull)
