"""What changed: since the last approved version, and between the version on screen and today."""

from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QLabel

from studio.base.errors import InputError
from studio.project.project import Project
from studio.references.record import Version
from ui.background.latest import Latest
from ui.review.decisions import restore_values
from ui.review.new_versions import recapture
from ui.review.words import in_brief, version_name
from ui.widgets.pieces import button, row, stack, text
from ui.workbench import Workbench


class Found(NamedTuple):
    since: list[list[str]]
    """Against each of the earlier versions."""
    today: list[str]


def _find(root: Path, project: Project, version: Version, earlier: list[Version]) -> Found:
    from studio.references.stale_reasons import changes, changes_between
    from studio.references.staleness import Judge

    since = [list(map(str, changes_between(root, each, version))) for each in earlier]
    return Found(since, list(map(str, changes(Judge(root, project), version))))


class ChangeStrip(QFrame):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(objectName="changes")
        self._bench, self._desk, self._worker = bench, bench.review, Latest(bench.tasks)
        self._asked: object = None
        self._since, self._today = [text(), text()], text(style="stale")
        self._since[0].setAccessibleName("Changes since approval")
        self._today.setAccessibleName("Changes since capture")
        self._restore = button(bench.tasks, "Restore", self._bring_back, "link")
        self._restore.setToolTip("Give the project this version's values, as one edit that can be undone")
        self._stale = row(self._today, self._restore, button(bench.tasks, "Recapture", self._again, "link"))
        stack(self, *self._since, self._stale, spacing=2).setContentsMargins(12, 5, 8, 5)
        self._desk.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        desk, document = self._desk, self._bench.document
        reference, version = desk.reference, desk.version
        if not (reference and version and version.captured):
            self._asked = None
            self.hide()
        elif desk.in_player:
            others = {
                each.number: each for each in (reference.approved, desk.other) if each and each.captured
            }
            earlier = [each for each in others.values() if each != version]
            asked = document.root, document.project, version, earlier
            if self._asked != (asked, document.media.revision):
                self._asked = asked, document.media.revision
                titles = [
                    f"Since {'approved ' * (each == reference.approved)}{version_name(each)}"
                    for each in earlier
                ]
                self._worker.ask(partial(_find, *asked), partial(self._show, version, titles))

    def _show(self, version: Version, titles: list[str], found: Found | InputError) -> None:
        if version != self._desk.version:
            return
        if isinstance(found, InputError):
            titles, found = ["The changes are not known"], Found([[str(found)]], [])
        for label in self._since:
            label.hide()
        for label, title, changes in zip(self._since, titles, found.since, strict=False):
            _say(label, title, changes or ["none of its values has changed"])
        _say(self._today, "Stale. In the project now", found.today)
        self._stale.setVisible(bool(found.today))
        self._restore.setText("Apply Option" if version.option else "Restore")
        self.setVisible(bool(titles or found.today))
        self._desk.know_stale(version, bool(found.today))

    async def _bring_back(self) -> None:
        if self._desk.reference and self._desk.version:
            await restore_values(self._bench, self._desk.reference, self._desk.version)

    async def _again(self) -> None:
        if self._desk.reference:
            await recapture(self, self._bench, [self._desk.reference])


def _say(label: QLabel, title: str, changes: list[str]) -> None:
    label.setText(f"{title}  —  {in_brief(changes, 5)}")
    label.setToolTip(f"<p style='white-space: pre'>{'<br>'.join(map(escape, changes))}</p>")
    label.show()
