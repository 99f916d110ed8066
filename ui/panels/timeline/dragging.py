"""What a drag does: scrub, move an end of the loop, or retime an edge."""

from PySide6.QtCore import QPointF

from studio.base.errors import InputError
from studio.base.time import Ticks, frame_start, timecode
from studio.timeline.edges import Edge, edge_times
from studio.timeline.retiming import Landing, Retiming, Stop
from studio.timeline.snapping import nearest_frame
from ui.panels.timeline.canvas import TimelineCanvas
from ui.panels.timeline.chart import REACH_PX, Grip
from ui.panels.timeline.surface import (
    Drag,
    Pointer,
    Readout,
    beyond,
)
from ui.panels.timeline.tips import milliseconds
from ui.panels.timeline.view import View
from ui.style import theme


class Scrub(Drag):
    def __init__(self, canvas: TimelineCanvas) -> None:
        super().__init__(canvas)
        self._transport = canvas.transport
        self._resume, self._from = self._transport.playing, self._transport.time
        self._transport.pause()

    def move(self, pointer: Pointer) -> None:
        rate = self._transport.timeline.project.settings.display_hz
        self._transport.seek(nearest_frame(self.surface.view.time_at(pointer.place.x()), rate))

    def finish(self, keep: bool) -> None:
        if not keep:
            self._transport.seek(self._from)
        if self._resume and not self._transport.playing:
            self._transport.toggle_play()


class LoopDrag(Drag):
    def __init__(self, canvas: TimelineCanvas, end: int) -> None:
        """`end` is 0 for the in point and 1 for the out point."""
        super().__init__(canvas)
        self._transport = transport = canvas.transport
        self._end, self._before = end, (transport.loop_in, transport.loop_out, transport.looping)
        self._edges = edge_times(transport.timeline, transport.timeline.phases)

    def move(self, pointer: Pointer) -> None:
        view = self.surface.view
        transport, time, name = self._transport, view.time_at(pointer.place.x()), ""
        timeline, rate = transport.timeline, transport.timeline.project.settings.display_hz
        if not pointer.free:
            edge = min(self._edges, key=lambda each: abs(self._edges[each] - time))
            near = abs(self._edges[edge] - time) <= view.ticks(REACH_PX)
            time, name = (self._edges[edge], edge.title) if near else (nearest_frame(time, rate), "")
        (start, end), frame = transport.loop_range, frame_start(1, rate)
        least, most = (start + frame, timeline.end) if self._end else (timeline.start, end - frame)
        held = min(max(time, least), most)
        transport.set_loop(*((start, held) if self._end else (held, transport.loop_out)))
        text = f"Loop {'to' if self._end else 'from'} {timecode(held)}"
        self.readout = _readout(text, Landing(0, held, name if held == time else ""))

    def finish(self, keep: bool) -> None:
        if not keep:
            self._transport.set_loop(*self._before[:2])
            self._transport.set_looping(self._before[2])


class Retime(Drag):
    def __init__(self, canvas: TimelineCanvas, grip: Grip, held: Ticks) -> None:
        """`held` is the time under the pointer. An edge that cannot move raises `InputError`."""
        super().__init__(canvas)
        bench, chart = canvas.bench, canvas.chart
        self._canvas, self._bench, self._grip, self._slack = canvas, bench, grip, held - grip.time
        others: list[Edge] = [each.edge for each in chart.grips(grip.bar) if each != grip]
        self._retiming = Retiming(chart.timeline, bench.programme.layouts, grip.edge, others)
        self._origin = self._first_origin = grip.time - self._retiming.time
        self._value_ms = self._retiming.value_ms
        inside = chart.timeline.phase_at(now := bench.transport.time).path == grip.edge.phase
        self._playhead = now - self._origin if inside else None
        """How far into the phase the playhead is, so that the stage goes on showing that."""
        bench.document.begin_drag()

    def move(self, pointer: Pointer) -> None:
        view = self._canvas.view
        self.go_to(
            view.time_at(pointer.place.x()) - self._slack, None if pointer.free else view.ticks(REACH_PX)
        )

    def creep(self, place: QPointF) -> bool:
        """It may go on past the end of the round, which grows with it."""
        view = self._canvas.view
        if (across := beyond(place.x(), view.left, view.right)) > 0:
            self._canvas.look(view._replace(start=view.start + view.ticks(across)))
        return across > 0 or super().creep(place)

    def go_to(self, time: Ticks, reach: Ticks | None) -> None:
        transport, moved, origin, view = (
            self._bench.transport,
            self._retiming,
            self._origin,
            self._canvas.view,
        )
        playhead = [] if transport.playing else [Stop(transport.time - origin, "the playhead")]
        landing = moved.land(time - origin, reach, playhead)
        if landing.value_ms != self._value_ms:
            self._value_ms = landing.value_ms
            self._bench.document.edit(f"Retime {moved.title}", moved.changes(landing.value_ms))
        self._canvas.look(self._keep_up(view))
        text = f"{moved.title} = {landing.value_ms:g}"
        if self._grip.name != "start":
            since = self._grip.bar.start - self._first_origin
            text += f"  ·  {milliseconds(landing.time - since)} from its start"
        self.readout = _readout(text, landing._replace(time=self._origin + landing.time))

    def finish(self, keep: bool) -> None:
        view = self._canvas.view
        self._bench.document.end_drag(keep)
        self._canvas.look(self._keep_up(view), self._canvas.fitted)

    def _keep_up(self, view: View) -> View:
        """Earlier phases may share the value, and so move this one. The view goes along with it."""
        transport = self._bench.transport
        shift = transport.timeline.find_phase(self._grip.edge.phase).start - self._origin
        self._origin += shift
        if shift and self._playhead is not None and not transport.playing:
            transport.seek(self._origin + self._playhead)
        return view._replace(start=view.start + shift)


def retiming(canvas: TimelineCanvas, grip: Grip, held: Ticks) -> Retime | None:
    """None for an edge that cannot move, and the user is told why."""
    try:
        return Retime(canvas, grip, held)
    except InputError as error:
        canvas.bench.notice.emit(f"That edge cannot move: {error}.")
        return None


def _readout(text: str, landing: Landing) -> Readout:
    if landing.held_by:
        return Readout(landing.time, f"{text}  ·  {landing.held_by}", theme.ERROR)
    if landing.snapped_to:
        return Readout(landing.time, f"{text}  ·  at {landing.snapped_to}", theme.ACCENT)
    return Readout(landing.time, text, theme.DIM_TEXT)
