"""Takes one seeded action after another in the real window."""

import time
from collections import Counter
from random import Random

from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tests.ui.dropping import drop
from tests.ui.walk.answers import Answers, on_top
from tests.ui.walk.controls import Hand, controls_in, press_keys
from tests.ui.walk.editors import Editors
from ui.widgets.handles import Handles
from ui.window.docks import DOCKS, WORKSPACES

_LEAVING = ("new", "open", "sample_cards", "sample_slot", "sample_wheel")
_GAME_KEYS = ("D",) * 8 + ("End",) * 4 + ("S", "1", "2", "C", "Shift+C", "F", "R", "Shift+R", "Shift+D", "N")
_WEIGHTS = {
    "editor": 16,
    "control": 35,
    "field": 20,
    "command": 10,
    "shortcut": 8,
    "stage": 7,
    "timeline": 6,
    "dock": 10,
    "workspace": 5,
    "scenario": 3,
    "seek": 4,
    "play_by_hand": 3,
    "history": 5,
    "drop_file": 1,
    "resize": 0.5,
}
_SPELL = 8
"""How many actions in a row go to one editor."""
_JOB_ACTIONS = 12
"""A long job is cancelled after this many actions."""


class Walker:
    def __init__(self, studio, seed, mishaps, folder, threads):
        self.studio, self.window, self.bench = studio, studio.window, studio.bench
        self.counts, self.changes = Counter(), Counter()
        """By the editor, or the kind of action. An answer counts for what asked."""
        self.start = studio.project
        self._random, self._mishaps, self.folder, self._threads = Random(seed), mishaps, folder, threads
        self._hand = Hand(self._random, self._say)
        self.answers = Answers(self._random, self._hand, self._say, folder)
        self._editors = Editors(studio, self._random, self._hand, self.settle)
        self._busy_for, self._spell, self._kind = 0, [], ""
        # Some of Qt's own menus do not return until they close, nor does a drag of selected text.
        self._unblock = QTimer(interval=200)
        self._unblock.timeout.connect(lambda: (menu := QApplication.activePopupWidget()) and menu.close())
        self._unblock.timeout.connect(QDrag.cancel)
        for signal in (studio.document.opened, studio.document.history.indexChanged):
            signal.connect(self._note_start)

    def step(self):
        before = self.studio.project
        while not self._act():
            self._mishaps.trail.pop()
        self._keep_it_cheap()
        self.settle()
        if self.studio.project is not before:
            self._say("(changed)")
            self.changes[self._kind] += 1
        with (self.folder / "trail.txt").open("a", encoding="utf-8") as trail:  # It outlives a crash.
            print(self._mishaps.trail[-1], file=trail)
        if self.studio.document.dragging and not on_top():
            self._mishaps.add(AssertionError("A drag is still under way, with no button held."))
            self.studio.document.end_drag()

    def settle(self, patience_s=0.06):
        """Let slots, paints and short jobs on other threads run. Longer ones go on beside the next action."""
        until = time.monotonic() + patience_s
        while True:
            for _ in range(3):
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if not self._threads or time.monotonic() > until:
                return
            time.sleep(0.003)

    def pause(self):
        self.bench.playhead.pause()
        self.bench.transport.pause()

    def put_everything_down(self):
        """Until no dialog or job is left."""

        def is_quiet():
            self.bench.captures.cancel_waiting()
            self.pause()
            self.settle()
            if top := on_top():
                top.close()
            return not (top or self.bench.captures.waiting)

        self._mishaps.trail.append("putting everything down")
        self.studio.wait_until(is_quiet)
        self.window.stage.setFocus()
        self.settle()

    def _act(self):
        """False if there was nothing of the chosen kind to work."""
        top = on_top()
        self._kind = kind = self._kind if top else self._next_kind()
        self._mishaps.trail.append(f"{self.counts.total() + 1} [{self.window.workspaces.current}] {kind}:")
        self._unblock.start()
        try:
            if top:
                self.answers.give(top)
            else:
                self.window.activateWindow()
                QApplication.processEvents()
                (self._editors.actions.get(kind) or getattr(self, f"_{kind}"))()
        except Exception as error:
            self._mishaps.add(error)
        self._unblock.stop()
        self.counts[kind] += (acted := not self._mishaps.trail[-1].endswith(f"] {kind}:"))
        return acted

    def _note_start(self):
        """Where undoing everything leads. Removing unused files forgets the history too."""
        if not self.studio.document.history.count():
            self.start = self.studio.project

    def _next_kind(self):
        if not self._spell:
            (kind,) = self._random.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
            if kind != "editor":
                return kind
            self._spell = [self._random.choice([*self._editors.actions])] * _SPELL
        return self._spell.pop()

    def _say(self, words):
        self._mishaps.trail[-1] += f" {words}"

    def _keep_it_cheap(self):
        if self._random.random() < 0.8:
            self.pause()
        self._busy_for = self._busy_for + 1 if self.bench.captures.waiting else 0
        if self._busy_for > _JOB_ACTIONS:
            self.bench.captures.cancel_waiting()

    def _control(self, kinds=QWidget):
        """Each part of the window gets its turn, however many controls another has."""
        docks = [dock for dock in self.window.docks.values() if dock.in_view]
        scope = self._random.choice([self.window, self.window.centralWidget(), *docks, *docks])
        if controls := [each for each in controls_in(scope) if isinstance(each, kinds)]:
            self._hand.work(self._random.choice(controls))

    def _field(self):
        """Values are what most needs working, and are outnumbered by buttons."""
        self._control(QLineEdit | Handles)

    def _commands(self):
        rare = self._random.random() < 0.25
        return [
            action
            for name, action in self.window.commands.items()
            if action.isEnabled() and action.isVisible() and name != "quit" and (rare or name not in _LEAVING)
        ]

    def _command(self):
        docks = [dock.toggleViewAction() for dock in self.window.docks.values()]
        action = self._random.choice([*self._commands(), self._random.choice(docks)])
        self._say(action.text())
        action.trigger()

    def _shortcut(self):
        self._keys(
            self._random.choice([keys for each in self._commands() for keys in each.shortcuts()]).toString()
        )

    def _keys(self, keys):
        self._say(keys)
        press_keys(QApplication.focusWidget() or self.window, keys)

    def _stage(self):
        """Picks something, and drags it."""
        if (stage := self.window.stage).isVisible():
            size = stage.viewport().size()
            point = QPoint(*(round(self._random.triangular(0, side)) for side in size.toTuple()))
            self._hand.drag(stage, point)

    def _timeline(self):
        """Drags the edge of a bar, if one can be found."""
        if self.window.workspaces.current != "Review":
            self.window.workspaces.reveal("Timeline")
            self.settle(0)
            tracks = self.studio.named("Timeline")
            width, height = tracks.size().toTuple()
            for _ in range(self._random.choice([1, 200, 200])):
                x, y = self._random.randrange(width), self._random.randrange(height)
                if (hit := tracks.chart.hit(tracks.view, height, x, y)) and hit.grip:
                    break
            self._hand.drag(tracks, QPoint(x, y))

    def _dock(self):
        titles = [each.title for each in DOCKS if self.window.workspaces.current in each.workspaces]
        self._say(title := self._random.choice(titles))
        if self.window.docks[title].isHidden():
            self.window.docks[title].toggleViewAction().trigger()
        self.studio.show_panel(title)

    def _workspace(self):
        self._say(name := self._random.choice(["Tune", "Tune", *WORKSPACES]))
        self.window.workspaces.tabs.setCurrentIndex(WORKSPACES.index(name))

    def _scenario(self):
        if (box := self.window.play_bar.scenarios).isVisible() and box.isEnabled():
            self._hand.work(box)

    def _seek(self):
        phase = self._random.choice(self.studio.timeline.phases)
        self._say(phase.path)
        self.studio.transport.seek(phase.start + self._random.randint(0, min(phase.end - phase.start, 10**9)))

    def _play_by_hand(self):
        self.window.stage.setFocus()
        if not self.bench.programme.by_hand:
            self._keys("Ctrl+H")
        for keys in ["End", *self._random.choices(_GAME_KEYS, k=4)]:
            if not on_top():
                self._keys(keys)
                QTest.qWait(1)

    def _history(self):
        name = self._random.choice(["undo", "undo", "redo"])
        self._say(name)
        for _ in range(self._random.randint(1, 3)):
            self.window.commands[name].trigger()

    def _drop_file(self):
        self._say((path := self.answers.any_file()).name)
        drop(self.window, path)

    def _resize(self):
        self._say(size := self._random.choice([(1366, 740), (1366, 740), (1000, 600), (1600, 940)]))
        self.window.resize(*size)
