"""The Flashes dock: looks for flashing in this round, the whole project or a video, and lists it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from studio.flashes.standards import TITLES, Standard
from ui.dialogs import file_to_open
from ui.record.flashes.inspection import Inspection
from ui.record.flashes.jobs import Report
from ui.widgets.panel import Panel
from ui.widgets.pieces import button, row, stack, text
from ui.workbench import Workbench

_INVITATION = (
    "Over three flashes a second, in a large area, can cause a seizure. "
    "Choose above where to look for them. Nothing is played while Winstage looks."
)
_STALE = "The project has changed since. Look again."
_STANDARDS: dict[Standard, str] = {"wcag": "WCAG", "broadcast": "Broadcast"}
_VIDEOS = "Videos (*.mp4 *.m4v *.mov *.webm *.mkv *.avi *.ts *.flv *.ogv *.wmv *.gif);;All files (*)"
_COLUMNS = ("Where", "When", "What", "Area")


class FlashesPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.inspection = inspection = Inspection(bench)
        self._listed: Report | None = None
        self._standards = QComboBox(accessibleName="Standard of flashing")
        for number, (standard, title) in enumerate(_STANDARDS.items()):
            self._standards.addItem(title, standard)
            self._standards.setItemData(number, TITLES[standard], Qt.ItemDataRole.ToolTipRole)
        tasks = bench.tasks
        starts = (
            button(tasks, "This Round", lambda: inspection.of_round(self._standard), "primary"),
            button(tasks, "Every Scenario and Reference", lambda: inspection.of_project(self._standard)),
            button(tasks, "A Video…", self._choose_video),
        )
        cover = QCheckBox("Cover while playing", checked=bench.stage.shown.cover_flashes)
        cover.setAccessibleName("Cover flashing while playing")
        cover.setToolTip("Hide what was found to flash behind a steady grey, while the stage plays.")
        cover.toggled.connect(lambda on: bench.stage.show(cover_flashes=on))
        self.status = text()
        self._progress = QProgressBar(textVisible=False, maximumHeight=6, accessibleName="Frames looked at")
        self._cancel = button(tasks, "Cancel", inspection.cancel)
        self._cancel.setAccessibleName("Stop looking for flashes")
        controls = row(*starts, self._standards, None, cover)
        stack(head := QWidget(), controls, row(self.status, self._progress, self._cancel), margin=6)
        self.column.addWidget(head)
        self._build_list()
        self.column.addStretch()
        inspection.changed.connect(self.refresh_if_seen)

    def _build_list(self) -> None:
        self.list = QTreeWidget(
            rootIsDecorated=False, uniformRowHeights=True, accessibleName="Flashing found"
        )
        self.list.setHeaderLabels(_COLUMNS)
        self.list.setHeaderHidden(True)  # The rows explain themselves, and the dock is low.
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setMinimumHeight(40)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        # Not as the current row changes: a held arrow key would flick through the stills.
        self.list.itemClicked.connect(self._go_to)
        self.list.itemActivated.connect(self._go_to)
        self.column.addWidget(self.list, 1)

    def refresh(self) -> None:
        inspection = self.inspection
        job, report = inspection.job, inspection.report
        if report is not self._listed:
            self._listed = report
            self.list.clear()
            for place, hazard, _ in report.sightings if report else ():
                QTreeWidgetItem(
                    self.list, [place, f"{hazard.when}  ", f"{hazard.what}  ", f"{hazard.extent} "]
                )
        self.list.setVisible(bool(report and report.sightings))
        self._progress.setVisible(bool(job))
        self._cancel.setVisible(bool(job))
        if job:
            self._progress.setValue(100 * job.done // job.total if job.total else 0)
            is_first = job is self.bench.captures.waiting[0]
            self._say("Looking for flashes…" if is_first else "Waiting for another job to end…", "hint")
        elif inspection.failure:
            self._say(inspection.failure, "error")
        elif inspection.is_stale:
            self._say(f"{inspection.summary} {_STALE}", "stale")
        elif report:
            self._say(inspection.summary, "error" if report.sightings else "")
        else:
            self._say(_INVITATION, "hint")

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        if not in_view:
            self.bench.stage.show_flash_still(None)

    @property
    def _standard(self) -> Standard:
        standard: Standard = self._standards.currentData()
        return standard

    def _say(self, words: str, style: str) -> None:
        self.status.setText(words)
        if self.status.objectName() != style:
            self.status.setObjectName(style)
            self.status.style().unpolish(self.status)
            self.status.style().polish(self.status)

    async def _choose_video(self) -> None:
        if path := await file_to_open(self.window(), "Video to look for flashes in", _VIDEOS):
            self.inspection.of_video(path, self._standard)

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if self._listed and self._listed is self.inspection.report:
            self.inspection.go_to(self._listed.sightings[self.list.indexOfTopLevelItem(item)])
