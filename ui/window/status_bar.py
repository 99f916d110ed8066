"""Passing notices, standing warnings and the running capture."""

from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QStatusBar

from ui.capture.status import CaptureStatus
from ui.game.round_notices import RoundNotices
from ui.panels.animation.failed_assets import FailedAssets
from ui.panels.problems.count import ProblemCount
from ui.workbench import Workbench

_NOTICE_MS = 10_000


class StatusBar(QStatusBar):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(sizeGripEnabled=False)
        self._bench = bench
        self._problems: list[str] = []
        self.notice, self.error = (
            QLabel(objectName=name, textFormat=Qt.TextFormat.PlainText, indent=8)
            for name in ("hint", "error")
        )
        self.broken_media = QLabel(objectName="error")
        self.silence = QLabel(objectName="warning", textFormat=Qt.TextFormat.PlainText, margin=3)
        self.update_art = QPushButton(accessibleName="Update changed art")
        self.update_art.clicked.connect(lambda: bench.tasks.start(bench.art.update(bench.art.outdated)))
        self.addPermanentWidget(self.update_art)
        self.update_art.hide()
        bench.art.changed.connect(self.show_media_problems)
        bench.art.changed.connect(self._show_outdated)
        self.addPermanentWidget(failed_assets := FailedAssets(bench))
        failed_assets.refresh()
        self.round_notices = RoundNotices(bench)
        self.addPermanentWidget(self.round_notices)
        self.capture = CaptureStatus(bench.captures)
        for label in (self.notice, self.error):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.addWidget(label, 1)
        for widget in (self.capture, self.broken_media, self.silence, ProblemCount(bench)):
            self.addPermanentWidget(widget)
        self.capture.refresh()
        self._expiry = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._expiry.timeout.connect(lambda: self.say(""))
        bench.notice.connect(self.say)
        self.round_notices.withdrawn.connect(self._withdraw)
        bench.document.refused.connect(lambda text: self.say(text, is_error=True))
        bench.document.saved.connect(lambda: self.say(f"Saved in {bench.document.root}"))
        bench.captures.finished.connect(lambda path: self.say(f"Captured {path}"))
        bench.transport.speakers.changed.connect(self._show_silence)
        self.say("")
        self.round_notices.refresh()

    def say(self, text: str, is_error: bool = False) -> None:
        for label, shown in ((self.notice, not is_error), (self.error, is_error)):
            label.setText(text if shown else "")
            label.setVisible(shown)
        self._expiry.start()

    def _withdraw(self, text: str) -> None:
        if text and self.notice.text() == text:
            self.say("")

    def show_media_problems(self) -> None:
        problems = [str(problem) for problem in self._bench.document.media.problems.values()]
        count = "A file" if len(problems) == 1 else f"{len(problems)} files"
        self.broken_media.setText(f"{count} could not be read" if problems else "")
        self.broken_media.setToolTip("".join(f"<p>{escape(problem)}</p>" for problem in problems))
        if problems != self._problems:
            self._problems = problems
            if problems or self.error.text():
                self.say(problems[0] if problems else "", is_error=bool(problems))

    def _show_outdated(self) -> None:
        keys = self._bench.art.outdated
        self.update_art.setVisible(bool(keys))
        self.update_art.setText(
            f"The original of {keys[0]} has changed: update"
            if len(keys) == 1
            else f"{len(keys)} originals have changed: update"
        )

    def _show_silence(self) -> None:
        reason = self._bench.transport.speakers.silent_reason
        self.silence.setText("Silent: no sound output" if reason else "")
        self.silence.setToolTip(f"<p>{escape(reason)} Captures still have their sound.</p>" if reason else "")
