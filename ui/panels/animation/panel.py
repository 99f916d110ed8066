"""The comment block of the phase under the playhead, or of the selected one."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QHBoxLayout, QPlainTextEdit, QToolButton

from studio.base.errors import InputError
from studio.blocks.block_text import block_text
from studio.blocks.pasting import paste
from studio.project.branches import active_phases
from studio.project.edits import ValuePath
from ui.panels.animation.block_reader import BlockReader
from ui.panels.animation.fields import Choice
from ui.panels.animation.form import BlockForm
from ui.widgets.forms import hint
from ui.widgets.panel import Panel
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_REPORT_HEIGHT = 104
_TURN_MS = 60
"""A phase's first frames are its dearest, so in play the block turns a little after them."""


class AnimationPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.phase = self._under_playhead = bench.transport.game_phase
        self._wanted = self.phase
        self.reader = BlockReader(bench, self)
        self.form = BlockForm(bench)
        self._phases = Choice("Animation")
        self._bar = QHBoxLayout()
        self._bar.setContentsMargins(10, 6, 6, 2)
        self._bar.setSpacing(2)
        self._bar.addWidget(self._phases, 1)
        self._follows = self._button("Follow the playhead", "mdi6.crosshairs-gps", self._follow_again)
        self._follows.setCheckable(True)
        self._follows.setChecked(True)
        start = bench.tasks.start
        self._button("Copy the block", "mdi6.content-copy", lambda: start(self._copy(every=False)))
        self._button("Copy every block", "mdi6.file-multiple-outline", lambda: start(self._copy(every=True)))
        self._button("Paste blocks", "mdi6.content-paste", lambda: start(self._paste(self.phase)))
        self._about = hint("")
        self._about.setContentsMargins(10, 2, 6, 4)
        self._report = QPlainTextEdit(objectName="paste_report", accessibleName="Paste report", readOnly=True)
        self._report.setFixedHeight(_REPORT_HEIGHT)
        self.column.addLayout(self._bar)
        self.column.addWidget(self._about)
        self.column.addWidget(self._report)
        self._report.hide()
        self._area = area = self.add_scroll_area()
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # With a bar that came and went, the paragraphs and the area could resize each other for ever.
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        area.setWidget(self.form)
        self.form.left.connect(self._turn, Qt.ConnectionType.QueuedConnection)
        self._turning = QTimer(self, singleShot=True, interval=_TURN_MS)
        self._turning.timeout.connect(self._turn)
        self.reader.read.connect(self._show)
        self._phases.textActivated.connect(self._choose)
        bench.transport.moved.connect(self._follow_playhead)
        bench.selection.changed.connect(self._follow_selection)
        self.document.opened.connect(self._forget_block)

    def refresh(self) -> None:
        if self.reader.project is not self.document.project:
            self._report.hide()
        self.reader.request()
        self._show()

    def show_value(self, path: ValuePath) -> None:
        match path:
            case ("animations", "phases", str(phase), *rest):
                self._choose(phase)
                self._reveal(stored := str(rest[0]) if rest else "")
                if not self.form.isVisible():
                    self.bench.tasks.start(self._reveal_once_read(stored))

    async def _reveal_once_read(self, stored: str) -> None:
        await self.reader.current()
        self._reveal(stored)

    def _reveal(self, stored: str) -> None:
        if editor := self.form.editor_of(stored):
            self._area.ensureWidgetVisible(editor)
            editor.setFocus()

    def _button(self, name: str, picture: str, run: Callable[[], object]) -> QToolButton:
        self._bar.addWidget(button := tool_button(name, run, picture, plain=True))
        return button

    def _forget_block(self) -> None:
        self.form.block = None
        self._report.hide()

    def _follow_playhead(self) -> None:
        name = self.bench.transport.game_phase
        if name != self._under_playhead:
            self._under_playhead = name
            if self._follows.isChecked():
                self._wanted = name
        if not (self.bench.transport.playing and self.in_view):
            self._turn()
        elif self._wanted != self.phase and not self._turning.isActive():
            self._turning.start()

    def _follow_again(self) -> None:
        if self._follows.isChecked():
            self._wanted = self._under_playhead
            self._turn()

    def _follow_selection(self) -> None:
        self._wanted = self.bench.selection.phase or self._wanted
        self._turn()

    def _choose(self, phase: str) -> None:
        if self.bench.transport.playing:
            self._follows.setChecked(False)  # Or the next phase would take the chosen block away.
        self.form.keep_typing()
        self.phase = self._wanted = phase
        self.bench.selection.select(phase=phase)
        self._show()

    def _turn(self) -> None:
        """To the wanted block, unless this one is being worked on."""
        if self._wanted != self.phase and not (self.form.in_use or QApplication.activePopupWidget()):
            self.form.keep_typing()
            self.phase = self._wanted
            self._show()

    def _show(self) -> None:
        if not self.in_view:
            return
        phases = active_phases(self.document.project)
        if self.phase not in phases:
            self.phase = self._wanted = self._under_playhead if self._under_playhead in phases else phases[0]
        self._phases.offer(phases, self.phase)
        block = self.reader.blocks.get(self.phase)
        self.form.setVisible(block is not None)
        if block:
            left = len(block.open_fields)
            self._about.setText(block.about + (f" Fields still to write: {left}." if left else ""))
            self.form.show_block(block)

    async def _copy(self, every: bool) -> None:
        phase = self.phase
        self.form.keep_typing()
        blocks = await self.reader.current()
        chosen = [block for name, block in blocks.items() if every or name == phase]
        QApplication.clipboard().setText("\n".join(map(block_text, chosen)))
        self._report.hide()
        self.bench.notice.emit(f"Copied {f'{len(chosen)} blocks' if every else f'the block of {phase}'}.")

    async def _paste(self, phase: str) -> None:
        self.form.keep_typing()
        blocks, before = await self.reader.current(), self.document.project
        try:
            pasted = paste(before, [*blocks.values()], QApplication.clipboard().text(), phase)
        except InputError as error:
            self._tell([f"Nothing was pasted: {error}."])
            return
        if self.document.edit("Paste animation blocks", pasted.changes):
            self.bench.notice.emit(
                "The paste changed nothing." if self.document.project == before else "Pasted."
            )
        self._tell(pasted.reports)

    def _tell(self, reports: list[str]) -> None:
        self._report.setPlainText("\n".join(reports))
        self._report.setVisible(bool(reports))
