"""The Controls dock: saving, playing, the server's faults and the switches, or else the replay's choices."""

import asyncio
from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLabel, QPushButton, QWidget

from studio.base.plurals import counted
from studio.recordings.file import MAX_ROUNDS
from studio.recordings.recording import Recording
from studio.references.stale_reasons import Change
from ui.dialogs import Button, ask
from ui.game.answer_delay import AnswerDelayBox
from ui.record.saving import save_markers, save_rounds, unsaved_words
from ui.safety.questions import listed
from ui.widgets.forms import heading, hint, side_by_side
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel
from ui.widgets.pieces import stack
from ui.workbench import Workbench


def _bound(button: QAbstractButton, action: QAction, title: str = "") -> QAbstractButton:
    """It says its key, and follows the command's state."""

    def follow() -> None:
        name, keys = title or action.iconText(), action.shortcut().toString()
        button.setText(f"{name}  ({keys})" if keys else name)
        button.setAccessibleName(name.rstrip("…"))
        button.setEnabled(action.isEnabled())
        button.setChecked(action.isChecked())
        button.setToolTip(action.toolTip())

    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(action.trigger)
    action.changed.connect(follow)
    follow()
    return button


def _section(*widgets: QWidget) -> QWidget:
    stack(holder := QWidget(), *widgets, margin=0, spacing=4)
    return holder


class ControlsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._recorded, self._forced, self._name, self._values, self._assets = (hint("") for _ in range(5))
        self._barred = hint("")
        self._barred.setAccessibleName("Barred switches")
        self._assets.setObjectName("warning")
        self._assets.setAccessibleName("Changed assets")
        self._values.setAccessibleName("Changed values")
        self._count = NumberField("Rounds to save", 1, MAX_ROUNDS, unit="rounds")
        self._rounds = 5
        self._count.set_value(self._rounds)
        self._count.edited.connect(self._choose_count)
        self._count.refused.connect(bench.document.refused)
        self._save = QPushButton("Save…", accessibleName="Save the last rounds")
        self._save.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._save.clicked.connect(lambda: bench.tasks.start(save_rounds(self.window(), bench, self._rounds)))
        self._unsaved = hint("")
        self._unsaved.setAccessibleName("Unsaved markers")
        keep = QPushButton("Save…", accessibleName="Save the marked rounds")
        discard = QPushButton("Discard", accessibleName="Discard the unsaved markers")
        keep.clicked.connect(lambda: bench.tasks.start(save_markers(self.window(), bench)))
        discard.clicked.connect(lambda: bench.tasks.start(self._discard_markers()))
        for each in (keep, discard):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._markers = _section(self._unsaved, side_by_side(keep, discard))
        self._compared: object = None
        self._comparing: asyncio.Task[None] | None = None
        bench.programme.changed.connect(self.refresh_if_seen)
        bench.art.notice.connect(self.refresh_if_seen)

    def build(self, actions: Mapping[str, QAction]) -> None:
        """Once the window has its commands."""

        def button(name: str, title: str = "") -> QAbstractButton:
            return _bound(QPushButton(), actions[name], title)

        def box(name: str, title: str = "") -> QAbstractButton:
            return _bound(QCheckBox(), actions[name], title)

        self._saving = _section(
            heading("Recording"),
            self._recorded,
            button("save_last_round"),
            side_by_side(QLabel("or the last"), self._count, self._save),
            self._markers,
        )
        self._by_hand = _section(
            button("marker"),
            heading("Play"),
            side_by_side(button("deal"), button("skip")),
            button("force"),
            self._forced,
            heading("Server"),
            AnswerDelayBox(self.bench.programme, "Answer delay"),
            box("answer_twice", "Send each answer twice"),
            box("drop_next", "Lose the next answer"),
            button("drop", "Drop the Connection"),
        )
        self._replay = _section(
            heading("Replay"),
            self._name,
            box("todays_values", "Use today's values"),
            self._values,
            self._assets,
            button("by_hand", "Back to Play by Hand"),
        )
        switches = (box("fast"), self._barred, box("mute"), box("no_effects"))
        parts = self._saving, self._by_hand, self._replay, heading("Switches"), *switches
        column = stack(body := QWidget(), *parts, spacing=4)
        column.setContentsMargins(10, 0, 10, 6)
        column.addStretch()
        column.addWidget(button("open_recording", "Open a Recording…"))
        area = self.add_scroll_area()
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(body)

    def refresh(self) -> None:
        programme, document = self.bench.programme, self.document
        session, recording = programme.session, programme.recording
        self._by_hand.setVisible(recording is None)
        self._barred.setText(programme.no_fast_play)
        self._barred.setVisible(bool(programme.no_fast_play))
        self._replay.setVisible(recording is not None)
        count = len(session.rounds) if session else 0
        so_far = f"{counted(count, 'round')} so far" if count else "no round yet"
        self._recorded.setText(f"Always on: {so_far}." if session else "Play by hand (Ctrl+H) to record.")
        sessions = programme.sessions
        if sessions.latest and not count:
            self._recorded.setText("The earlier play can be saved until you play another round.")
        self._saving.setVisible(recording is None or sessions.latest is not None)
        self._save.setEnabled(sessions.latest is not None)
        self._unsaved.setText(unsaved_words(sessions.unsaved_markers))
        self._markers.setVisible(any(each.session is not session for each in sessions.marked))
        self._forced.setText("The next round is forced.")
        self._forced.setVisible(programme.forced is not None)
        asked = recording and (recording.path, id(recording), document.project, document.media.revision)
        if recording and asked != self._compared:
            self._compared = asked
            self._name.setText(recording.path.stem)
            if self._comparing:
                self._comparing.cancel()
            self._comparing = self.bench.tasks.start(self._compare(recording))

    async def _discard_markers(self) -> None:
        question = f"{unsaved_words(self.bench.programme.sessions.unsaved_markers)} Discard them?"
        if await ask(self.window(), question, Button.Discard | Button.Cancel) == Button.Discard:
            self.bench.programme.discard_markers()

    def _choose_count(self, count: float) -> None:
        self._rounds = int(count)
        self._count.set_value(count)

    async def _compare(self, recording: Recording) -> None:
        root, project = self.document.root, self.document.project
        values = await asyncio.to_thread(recording.changed_values, root, project)
        assets = await asyncio.to_thread(recording.changed_assets, root, project)
        same = "Today's values are the recorded ones."
        self._values.setText(_listed("Changed since the recording:", values) if values else same)
        self._assets.setText(_listed("These do not play as recorded:", assets) if assets else "")
        self._assets.setVisible(bool(assets))


def _listed(title: str, changes: list[Change]) -> str:
    return f"{title}\n" + listed([f"• {change}" for change in changes])
