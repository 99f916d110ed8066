"""The chosen reference in the player, between its bars."""

from collections.abc import Mapping
from functools import partial
from textwrap import shorten

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QComboBox, QLabel, QStackedWidget, QToolBar, QWidget

from studio.base.time import timecode
from studio.references.decision_words import disputes_in_words
from studio.references.record import Version
from ui.review.badge import Badge
from ui.review.canvas import Canvas
from ui.review.change_strip import ChangeStrip
from ui.review.decisions import decide
from ui.review.new_versions import capture_state, link_address, link_file
from ui.review.scrub_bar import ScrubBar
from ui.review.words import SPEEDS, badge_of, version_title
from ui.widgets.bars import add_commands, add_label, add_stretch, new_bar
from ui.widgets.pieces import button, row, stack, text
from ui.workbench import Workbench

_LONGEST_PROVES = 200


class Viewer(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._desk, self._player = bench, bench.review, bench.review.player
        self.canvas, self.scrub_bar = Canvas(self._player, self._desk.view), ScrubBar(self._player)
        self._title = QLabel(objectName="title", textFormat=Qt.TextFormat.PlainText, margin=4)
        self._evidence, self._standing, self._stale = Badge(), Badge(), Badge()
        self._dispute = text(style="error")
        self._dispute.setAccessibleName("Dispute")
        self._dispute.setContentsMargins(12, 5, 8, 5)
        self._versions = [
            QComboBox(accessibleName=name, focusPolicy=Qt.FocusPolicy.TabFocus, minimumWidth=170)
            for name in ("Version", "Compare with")
        ]
        self._clock = QLabel(objectName="timecode", accessibleName="Time in the capture")
        self._clock.setFixedSize(96, 24)
        self._counter = QLabel(objectName="hint", accessibleName="Frame")
        self._counter.setFixedSize(130, 24)
        self._speed = QComboBox(accessibleName="Player speed", focusPolicy=Qt.FocusPolicy.TabFocus)
        self._speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self._speed.activated.connect(lambda index: self._player.set_speed(SPEEDS[index]))
        self._proves = text(style="hint")
        self._proves.setAccessibleName("What to look for")
        self._proves.setContentsMargins(12, 5, 8, 5)
        self._next = button(bench.tasks, "Next", self._desk.choose_next_waiting, tip="The next in the queue")
        self._decisions = [
            button(bench.tasks, "Request Changes…", partial(decide, self, bench, "changes-requested")),
            button(bench.tasks, "Approve…", partial(decide, self, bench, "approved"), "primary"),
        ]
        self._pages = QStackedWidget()
        self._pages.addWidget(self.canvas)
        self._pages.addWidget(self._empty_page())
        self._bars = [new_bar(name) for name in ("Reference", "Comparison", "Player")]
        above = self._bars[0], self._proves, self._bars[1], self._dispute, ChangeStrip(bench)
        column = stack(self, *above, self._pages, self.scrub_bar, self._bars[2], margin=0, spacing=0)
        column.setStretchFactor(self._pages, 1)
        for box in self._versions:
            box.activated.connect(
                lambda: self._desk.compare(*(each.currentData() for each in self._versions))
            )
        self.scrub_bar.note_clicked.connect(self._desk.show_note)
        for signal in (self._desk.changed, self._player.loaded):
            signal.connect(self._refresh)
        self._player.moved.connect(self._show_time)
        self._player.state_changed.connect(self._show_speed)

    def take_commands(self, actions: Mapping[str, QAction]) -> None:
        top, comparison, transport = self._bars
        add_commands(top, actions, "board", titled=True)
        top.addSeparator()
        top.addWidget(row(self._title, self._evidence, self._standing, self._stale))
        add_stretch(top)
        top.addWidget(row(*self._decisions, self._next))
        self._fill_comparison(comparison, actions)
        add_commands(transport, actions, "step_back", "play", "step_forward")
        transport.addWidget(self._clock)
        transport.addWidget(self._counter)
        add_commands(transport, actions, "loop", "loop_in", "loop_out", "clear_loop")
        add_label(transport, "Speed")
        transport.addWidget(self._speed)
        add_stretch(transport)
        add_commands(transport, actions, "draw", titled=True)

    def _fill_comparison(self, bar: QToolBar, actions: Mapping[str, QAction]) -> None:
        for letter, box in zip("AB", self._versions, strict=True):
            add_label(bar, letter)
            bar.addWidget(box)
        add_stretch(bar)
        add_commands(bar, actions, "show_single", "show_side", "show_wipe", "show_difference")
        bar.addSeparator()
        add_commands(bar, actions, "flip", titled=True)

    def _empty_page(self) -> QWidget:
        bench, page = self._bench, QWidget(objectName="empty")
        self._message = text(style="hint")
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._makers = row(
            None,
            button(bench.tasks, "Capture It", partial(capture_state, self, bench), "primary"),
            button(bench.tasks, "Use a File…", partial(link_file, self, bench)),
            button(bench.tasks, "Use a URL…", partial(link_address, self, bench)),
            None,
        )
        self._browse = row(None, button(bench.tasks, "Open in Browser", self._open_address, "primary"), None)
        column = stack(page, self._message, self._makers, self._browse, margin=40, spacing=14)
        column.insertStretch(0, 1)
        column.addStretch(1)
        return page

    def _open_address(self) -> None:
        if (version := self._desk.version) and version.url:
            QDesktopServices.openUrl(QUrl(version.url))

    def _refresh(self) -> None:
        desk, player = self._desk, self._player
        reference, version = desk.reference, desk.version
        self._title.setText(reference.id if reference else desk.state)
        status = badge_of(reference, version) if reference else "missing"
        self._standing.say(status)
        self._evidence.say(
            "evidence" if reference and version in reference.evidence and status != "evidence" else ""
        )
        self._dispute.setText("\n".join(disputes_in_words(reference) if reference else ()))
        self._dispute.setVisible(bool(self._dispute.text()))
        self._stale.say("stale" if desk.shown_is_stale else "")
        for decision in self._decisions:
            decision.setEnabled(version is not None)
        self._next.setEnabled(desk.next_waiting not in (None, reference))
        self._proves.setText(
            shorten(reference.proves, _LONGEST_PROVES, placeholder=" …") if reference else ""
        )
        self._proves.setVisible(bool(self._proves.text()))
        has_choice = bool(reference and reference.versions[1:])
        self._bars[1].setVisible(has_choice)
        for bar in (self._bars[2], self.scrub_bar):
            bar.setVisible(version is not None)
        for box, chosen in zip(self._versions, (version, desk.other), strict=True):
            box.clear()
            if box is self._versions[1]:
                box.addItem("Nothing", 0)
            for each in reversed(reference.versions if reference else ()):
                if reference and (box is self._versions[0] or (each.file and each != version)):
                    box.addItem(version_title(reference, each), each.number)
            box.setCurrentIndex(box.findData(chosen.number if chosen else 0))
        shown = [each for each in (version, desk.other) if each]
        self.canvas.captions = [
            f"{letter}   {version_title(reference, each)}"
            for letter, each in zip("AB", shown, strict=False)
            if reference and has_choice
        ]
        self.canvas.marks = self.scrub_bar.marks = desk.marks()
        self._message.setText(player.problem or self._nothing_to_show(version))
        self._makers.setVisible(version is None)
        self._browse.setVisible(bool(version and version.url))
        self._pages.setCurrentIndex(bool(player.problem or not (version and version.file)))
        self._show_time()
        self._show_speed()
        self.canvas.update()
        self.scrub_bar.update()

    def _nothing_to_show(self, version: Version | None) -> str:
        if version:
            return f"This reference is on the web:\n{version.link}"
        return (
            f"Nothing shows yet what “{self._desk.state}” looks like.\n"
            "Capture it from the project, or use an outside file or URL, such as a recording of the game."
        )

    def _show_time(self) -> None:
        player = self._player
        self._clock.setText(timecode(player.start_of(player.frame)))
        self._counter.setText(f"Frame {player.frame + 1} of {player.frames}" if player.frames else "")

    def _show_speed(self) -> None:
        self._speed.setCurrentText(f"{abs(self._player.clock.speed):g}×")
