"""The Flow dock."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from studio.base.errors import InputError
from studio.documents.chart.graph import Flowchart
from studio.documents.chart.parts import State
from studio.timeline.phases import Phase
from studio.timeline.timeline import Timeline
from ui.background.latest import Latest
from ui.panels.flow_map.play_state import play_state
from ui.panels.flow_map.view import MapPicture, MapView
from ui.widgets.panel import Panel
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench


class FlowPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.view = MapView()
        self._charted: tuple[object, ...] = ()
        self._drawing = Latest(bench.tasks)
        self._chart: Flowchart | None = None
        self._phase: Phase | None = None
        self._followed: tuple[Flowchart, Timeline] | None = None
        self._states: dict[str, State | None] = {}
        buttons, row = QVBoxLayout(), QHBoxLayout()
        for name, picture, act in (
            ("Zoom in on the flow", "mdi6.magnify-plus-outline", partial(self.view.zoom, 1)),
            ("Zoom out of the flow", "mdi6.magnify-minus-outline", partial(self.view.zoom, -1)),
            ("Fit the flow", "mdi6.fit-to-screen-outline", self.view.fit),
        ):
            buttons.addWidget(tool_button(name, act, picture, plain=True))
        buttons.addStretch()
        row.addLayout(buttons)
        row.addWidget(self.view, 1)
        self.column.addLayout(row)
        self.view.chosen.connect(self._play)
        bench.transport.moved.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        """Runs for every frame, and draws only when the phase or the flow is new."""
        timeline = self.bench.transport.timeline
        project = timeline.project
        if (charted := (project.outline, project.facts(), project.settings)) != self._charted:
            self._charted = charted
            self._drawing.ask(partial(MapPicture, project), self._show)
        phase = timeline.phase_at(self.bench.transport.time)
        if self._chart and not self._drawing.busy and phase is not self._phase:
            self._phase = phase
            self.view.light(self._state_of(self._chart, timeline, phase))

    def _state_of(self, chart: Flowchart, timeline: Timeline, phase: Phase) -> State | None:
        if self._followed != (chart, timeline):
            self._followed = chart, timeline
            self._states = dict(
                zip((each.path for each in timeline.phases), chart.states_of(timeline.phases), strict=True)
            )
        return self._states.get(phase.path)

    def _show(self, drawing: MapPicture | InputError) -> None:
        if isinstance(drawing, MapPicture):
            self._chart, self._phase = drawing.chart, None
            self.view.show_drawing(drawing)
            QTimer.singleShot(0, self, self.refresh_if_seen)

    def _play(self, state: State) -> None:
        if self._chart:
            self.bench.tasks.start(play_state(self.bench, self._chart, state))
