"""What a drag does: scrub, pan, move an end of the loop, or retime an edge."""

from typing import NamedTuple

from studio.base.time import Ticks, frame_start, timecode
from studio.timeline.edges import Edge, edge_times
from studio.timeline.retiming import Landing, Retiming, Stop
from studio.timeline.snapping import nearest_frame
from ui.panels.timeline.chart import REACH_PX, Chart, Grip
from ui.panels.timeline.tips import milliseconds
from ui.panels.timeline.view import View
from ui.style import theme
from ui.workbench import Workbench


class Readout(NamedTuple):
    time: Ticks
    text: str
    colour: str


class Drag:
    readout: Readout | None = None

    def move(self, view: View, x: float, snapping: bool) -> View:
        """Follow the pointer, and give back the view that keeps what is held under it."""
        raise NotImplementedError

    def finish(self, view: View, keep: bool) -> View:
        return view


class Pan(Drag):
    def __init__(self, held: Ticks) -> None:
        self._held = held

    def move(self, view: View, x: float, snapping: bool) -> View:
        return view.pinned(self._held, x)


class Scrub(Drag):
    def __init__(self, bench: Workbench) -> None:
        self._transport = bench.transport
        self._resume, self._from = self._transport.playing, self._transport.time
        self._transport.pause()

    def move(self, view: View, x: float, snapping: bool) -> View:
        rate = self._transport.timeline.project.settings.display_hz
        self._transport.seek(nearest_frame(view.time_at(max(x, view.left)), rate))
        return view

    def finish(self, view: View, keep: bool) -> View:
        if not keep:
            self._transport.seek(self._from)
        if self._resume and not self._transport.playing:
            self._transport.toggle_play()
        return view


class LoopDrag(Drag):
    def __init__(self, bench: Workbench, end: int) -> None:
        """`end` is 0 for the in point and 1 for the out point."""
        self._transport = transport = bench.transport
        self._end, self._before = end, (transport.loop_in, transport.loop_out, transport.looping)
        self._edges = edge_times(transport.timeline, transport.timeline.phases)

    def move(self, view: View, x: float, snapping: bool) -> View:
        transport, time, name = self._transport, view.time_at(x), ""
        timeline, rate = transport.timeline, transport.timeline.project.settings.display_hz
        if snapping:
            edge = min(self._edges, key=lambda each: abs(self._edges[each] - time))
            near = abs(self._edges[edge] - time) <= view.ticks(REACH_PX)
            time, name = (self._edges[edge], edge.title) if near else (nearest_frame(time, rate), "")
        (start, end), frame = transport.loop_range, frame_start(1, rate)
        least, most = (start + frame, timeline.end) if self._end else (timeline.start, end - frame)
        held = min(max(time, least), most)
        transport.set_loop(*((start, held) if self._end else (held, transport.loop_out)))
        text = f"Loop {'to' if self._end else 'from'} {timecode(held)}"
        self.readout = _readout(text, Landing(0, held, name if held == time else ""))
        return view

    def finish(self, view: View, keep: bool) -> View:
        if not keep:
            self._transport.set_loop(*self._before[:2])
            self._transport.set_looping(self._before[2])
        return view


class Retime(Drag):
    def __init__(self, bench: Workbench, chart: Chart, grip: Grip, held: Ticks) -> None:
        """`held` is the time under the pointer. An edge that cannot move raises `InputError`."""
        self._bench, self._grip, self._slack = bench, grip, held - grip.time
        others: list[Edge] = [each.edge for each in chart.grips(grip.bar) if each != grip]
        self._retiming = Retiming(chart.timeline, bench.programme.layouts, grip.edge, others)
        self._origin = self._first_origin = grip.time - self._retiming.time
        self._value_ms = self._retiming.value_ms
        inside = chart.timeline.phase_at(now := bench.transport.time).path == grip.edge.phase
        self._playhead = now - self._origin if inside else None
        """How far into the phase the playhead is, so that the stage goes on showing that."""
        bench.document.begin_drag()

    def move(self, view: View, x: float, snapping: bool) -> View:
        return self.go_to(view, view.time_at(x) - self._slack, view.ticks(REACH_PX) if snapping else None)

    def go_to(self, view: View, time: Ticks, reach: Ticks | None) -> View:
        transport, retiming, origin = self._bench.transport, self._retiming, self._origin
        playhead = [] if transport.playing else [Stop(transport.time - origin, "the playhead")]
        landing = retiming.land(time - origin, reach, playhead)
        if landing.value_ms != self._value_ms:
            self._value_ms = landing.value_ms
            self._bench.document.edit(f"Retime {retiming.title}", retiming.changes(landing.value_ms))
        view = self._keep_up(view)
        text = f"{retiming.title} = {landing.value_ms:g}"
        if self._grip.name != "start":
            since = self._grip.bar.start - self._first_origin
            text += f"  ·  {milliseconds(landing.time - since)} from its start"
        self.readout = _readout(text, landing._replace(time=self._origin + landing.time))
        return view

    def finish(self, view: View, keep: bool) -> View:
        self._bench.document.end_drag(keep)
        return self._keep_up(view)

    def _keep_up(self, view: View) -> View:
        """Earlier phases may share the value, and so move this one. The view goes along with it."""
        transport = self._bench.transport
        shift = transport.timeline.find_phase(self._grip.edge.phase).start - self._origin
        self._origin += shift
        if shift and self._playhead is not None and not transport.playing:
            transport.seek(self._origin + self._playhead)
        return view._replace(start=view.start + shift)


def _readout(text: str, landing: Landing) -> Readout:
    if landing.held_by:
        return Readout(landing.time, f"{text}  ·  {landing.held_by}", theme.ERROR)
    if landing.snapped_to:
        return Readout(landing.time, f"{text}  ·  at {landing.snapped_to}", theme.ACCENT)
    return Readout(landing.time, text, theme.DIM_TEXT)
