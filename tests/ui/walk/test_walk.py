"""A seeded random walk through the real window.

`WINSTAGE_WALK_ACTIONS=5000 pytest tests/ui/walk -s` is the long one. `WINSTAGE_WALK_SEED` goes another way.
"""

import json
import os
import random
import shutil
from difflib import unified_diff
from itertools import cycle
from pathlib import Path
from tempfile import mkdtemp

import pytest
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QDesktopServices

from studio.base.loopback import ANY_PORT
from studio.project.safety.merging import changed_files, plain
from studio.project.settings import TEMPLATES
from studio.project.storage import open_stored
from studio.project.templates import create_project
from tests.ui.walk.answers import on_top
from tests.ui.walk.census import Visit, growth, is_at_rest
from tests.ui.walk.errands import ERRANDS, lay_out_files
from tests.ui.walk.mishaps import Mishaps
from tests.ui.walk.walker import Walker
from ui.safety.saving import finish_typing
from ui.window.docks import DOCKS, WORKSPACES

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"
ACTIONS = int(os.environ.get("WINSTAGE_WALK_ACTIONS", "150"))
SEED = int(os.environ.get("WINSTAGE_WALK_SEED", "1"))
LEG = min(500, ACTIONS // 6)
"""How many actions lie between two visits to the starting state. The games take turns, in one window."""


@pytest.fixture
def threads(qt_loop, monkeypatch):
    """The jobs that are running on other threads."""
    running, start = set(), qt_loop.run_in_executor

    def watched(*job):
        running.add(future := start(*job))
        future.add_done_callback(running.discard)
        return future

    monkeypatch.setattr(qt_loop, "run_in_executor", watched)
    return running


def differences(before, after):
    changed, both = changed_files(before, after), (before.files(), after.files())
    files = ({file: plain(each[file]) for file in sorted(changed) if file in each} for each in both)
    return "\n".join(unified_diff(*(json.dumps(each, indent=1).splitlines() for each in files), lineterm=""))


def undo_and_redo_everything(walker, mishaps):
    document = walker.studio.document
    finish_typing(walker.window)
    edited, steps = document.project, document.history.index()
    mishaps.trail.append(f"undoing {[document.history.text(step) for step in range(steps)]}")
    for index, expected in ((0, walker.start), (steps, edited)):
        with QSignalBlocker(document), QSignalBlocker(document.history):  # The window follows only the ends.
            document.history.setIndex(index)
        document.changed.emit()
        if left := differences(expected, document.project):
            mishaps.add(AssertionError(f"Undo step {index} is not as it was:\n{left}"))
    return steps


def show_every_row(table):
    """A row gets its fields as it first comes into view."""
    table.expandAll()
    for row in range(table.verticalScrollBar().maximum() + 1):
        table.verticalScrollBar().setValue(row)


def open_afresh(walker, game):
    root = Path(mkdtemp(dir=walker.folder)) / game
    shutil.copytree(walker.folder / ".pristine" / game, root)
    walker.window.workspaces.show("Tune")
    walker.studio.document.open(root, open_stored(root))
    walker.pause()


def go_home(walker, game):
    """To a fresh copy of the project, with every panel shown once."""
    studio, window, programme = walker.studio, walker.window, walker.bench.programme
    window.resize(1366, 740)
    programme.discard_markers()
    programme.switch(fast=False, mute=False, no_effects=False)
    open_afresh(walker, game)
    window.workspaces.reveal("Emitter")
    for section in window.docks["Emitter"].widget().sections.values():
        section.header.setChecked(False)
    for orientation in (
        "portrait",
        "landscape",
    ):  # The emitter's editor is built anew, with nothing unfolded.
        programme.set_orientation(orientation)
        walker.settle(0)
    for name in reversed(WORKSPACES):
        window.workspaces.show(name)
        window.workspaces.reset()
        if name == "Tune":
            programme.play_scenario(next(iter(studio.project.scenarios)))
        walker.pause()
        for title in [each.title for each in reversed(DOCKS) if name in each.workspaces]:
            window.workspaces.reveal(title)
            walker.settle(0)
            for page in ("Modules", "Parts", "Market", "Game") if title == "Settings" else ():
                studio.turn_to(page)
            if title == "Timing":
                show_every_row(window.docks[title].widget().table)
    walker.put_everything_down()


def lay_out_games(folder):
    """A pristine project of each template, and files for the walk to open."""
    for game in TEMPLATES:
        create_project(pristine := folder / ".pristine" / game, game)
        if (old := FIXTURES / game).exists():  # Format 1 had no wheel.
            shutil.copytree(old / "references", pristine / "references", dirs_exist_ok=True)
        shutil.copytree(old if old.exists() else pristine, folder / "files" / game)
    lay_out_files(folder / "files")


@pytest.mark.timeout(400 + ACTIONS)
def test_a_random_walk_breaks_nothing_and_leaves_nothing_behind(
    studio, qt_loop, threads, tmp_path, monkeypatch
):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    monkeypatch.setattr("studio.game_server.server.USUAL_PORTS", [ANY_PORT])
    monkeypatch.setattr("ui.background.job_queue._LINGER_SECONDS", 0.5)
    monkeypatch.setattr("ui.background.problem_watch._SETTLE_S", 2)  # Or it would take half of the time.
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):  # The trash is in the first.
        monkeypatch.setenv(name, str(tmp_path / ".local"))
    (tmp_path / ".local").mkdir(exist_ok=True)
    monkeypatch.setattr("tests.ui.driver.PATIENCE_MS", 200_000)
    for count in ("_SPINS", "_DEALS"):
        monkeypatch.setattr(f"studio.play.practice_rounds.{count}", 3)
    monkeypatch.chdir(tmp_path)
    random.seed(SEED)
    print(f"\nSeed {SEED}")
    lay_out_games(tmp_path)
    mishaps = Mishaps(qt_loop, monkeypatch)
    walker = Walker(studio, SEED, mishaps, tmp_path, threads)
    for dock in studio.window.docks.values():  # Each keeps an object from the first time that it floats.
        dock.setFloating(True)
    for game in reversed(TEMPLATES):
        go_home(walker, game)
    visits, errands = [], {game: cycle(each) for game, each in ERRANDS.items()}
    for leg, game in zip(range(1, ACTIONS // LEG + 1), cycle(TEMPLATES), strict=False):
        open_afresh(walker, game)
        mishaps.trail.append((errand := next(errands[game])).__name__)
        try:
            errand(walker)
        except Exception as error:  # A long walk should find all that it can.
            mishaps.add(error)
        steps = 0
        for count in range(1, LEG + 1):
            walker.step()
            # On the way too, since opening another project forgets the history.
            if count % 50 == 49 and not on_top():
                steps += undo_and_redo_everything(walker, mishaps)
        walker.put_everything_down()
        steps += undo_and_redo_everything(walker, mishaps)
        go_home(walker, TEMPLATES[0])
        studio.wait_until(is_at_rest)
        visits.append(visit := Visit.of(studio.window))
        new = dict(visit.counts - visits[-2:][0].counts)
        print(f"{leg * LEG} actions, {steps} undone: {visit}; new: {new}", flush=True)
    for kind, count in walker.counts.most_common():
        print(f"{kind}: {count} actions, of which {walker.changes[kind]} changed the project")
    assert not mishaps.found, f"Seed {SEED}:\n" + "\n".join(mishaps.found.values())
    assert not growth(visits), f"Seed {SEED}"
