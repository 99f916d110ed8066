"""The transport's buttons and readouts."""

from collections.abc import Mapping

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLabel, QToolBar

from studio.base.time import timecode
from ui.playback.clock import MAX_SPEED, MIN_SPEED
from ui.widgets.bars import add_commands, add_label, new_bar
from ui.widgets.number_field import NumberField
from ui.workbench import Workbench


class TransportBar(QObject):
    def __init__(self, bench: Workbench, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._transport = transport = bench.transport
        self.clock = QLabel(objectName="timecode", accessibleName="Playhead")
        self.clock.setFixedSize(104, 24)  # So that a new time lays out nothing again.
        self.speed = NumberField("Speed", MIN_SPEED, MAX_SPEED, step=0.02, decimals=2, unit="×")
        self.speed.setFixedWidth(52)
        self.speed.edited.connect(transport.set_speed)
        self.speed.refused.connect(bench.document.refused)
        self.phases = QComboBox(
            accessibleName="Phase", toolTip="Jump to a phase", minimumWidth=170, maxVisibleItems=24
        )
        self.phases.activated.connect(lambda index: transport.seek(transport.timeline.phases[index].start))
        self.bar = self._bar(actions)
        self._paths: list[str] = []
        transport.timeline_changed.connect(self._list_phases)
        transport.state_changed.connect(lambda: self.speed.set_value(abs(transport.clock.speed)))
        transport.moved.connect(self._show_time)
        self._list_phases()

    def _bar(self, actions: Mapping[str, QAction]) -> QToolBar:
        bar = new_bar("Transport")
        add_commands(bar, actions, "previous_phase", "step_back", "play", "step_forward", "next_phase")
        bar.addWidget(self.clock)
        add_commands(bar, actions, "loop", "loop_in", "loop_out", "clear_loop")
        add_label(bar, "Speed")
        bar.addWidget(self.speed)
        add_label(bar, "Phase")
        bar.addWidget(self.phases)
        bar.addSeparator()
        add_commands(bar, actions, "skip", "clear_skips", titled=True)
        return bar

    def _list_phases(self) -> None:
        if (paths := [phase.path for phase in self._transport.timeline.phases]) != self._paths:
            self._paths = paths
            self.phases.clear()
            self.phases.addItems(paths)

    def _show_time(self) -> None:
        self.clock.setText(timecode(self._transport.time))
        path = self._transport.timeline.phase_at(self._transport.time).path
        if path != self.phases.currentText() and not self.phases.view().isVisible():
            self.phases.setCurrentText(path)
