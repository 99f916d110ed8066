"""A seeded random walk through the real window.

`WINSTAGE_WALK_ACTIONS=5000 pytest tests/ui/walk -s` is the long one. `WINSTAGE_WALK_SEED` goes another way.
"""

import json
import os
import random
import shutil
from difflib import unified_diff
from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices

from studio.project.safety.merging import plain
from studio.project.settings import TEMPLATES
from studio.project.storage import open_stored
from tests.ui.walk.answers import on_top
from tests.ui.walk.census import Visit, growth, is_at_rest
from tests.ui.walk.mishaps import Mishaps
from tests.ui.walk.walker import Walker
from ui.safety.saving import finish_typing
from ui.window.docks import DOCKS, WORKSPACES

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"
ACTIONS = int(os.environ.get("WINSTAGE_WALK_ACTIONS", "150")) // len(TEMPLATES)
SEED = int(os.environ.get("WINSTAGE_WALK_SEED", "1"))
LEG = min(250, ACTIONS // 3)
"""How many actions lie between two visits to the starting state."""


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
    files = (
        {file: plain(content) for file, content in sorted(each.files().items())} for each in (before, after)
    )
    return "\n".join(unified_diff(*(json.dumps(each, indent=1).splitlines() for each in files), lineterm=""))


def undo_and_redo_everything(walker, mishaps):
    document = walker.studio.document
    finish_typing(walker.window)
    edited, steps = document.project, document.history.index()
    mishaps.trail.append(f"undoing {[document.history.text(step) for step in range(steps)]}")
    for index, expected in ((0, walker.start), (steps, edited)):
        document.history.setIndex(index)
        if left := differences(expected, document.project):
            mishaps.add(AssertionError(f"Undo step {index} is not as it was:\n{left}"))
    return steps


def show_every_row(table):
    """A row gets its fields as it first comes into view."""
    table.expandAll()
    for row in range(table.verticalScrollBar().maximum() + 1):
        table.verticalScrollBar().setValue(row)


def go_home(walker, pristine, root):
    """To a fresh copy of the project, with every panel shown once."""
    studio, window, programme = walker.studio, walker.window, walker.bench.programme
    shutil.copytree(pristine, root)
    window.resize(1366, 740)
    programme.discard_markers()
    programme.switch(fast=False, mute=False, no_effects=False)
    window.workspaces.show("Tune")
    studio.document.open(root, open_stored(root))
    walker.pause()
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
            if title == "Timing":
                show_every_row(window.docks[title].widget().table)
    walker.put_everything_down()


@pytest.mark.timeout(200 + ACTIONS)
@pytest.mark.parametrize("game", TEMPLATES)
def test_a_random_walk_breaks_nothing_and_leaves_nothing_behind(
    open_studio, game, qt_loop, threads, tmp_path, monkeypatch
):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    monkeypatch.setattr("ui.background.job_queue._LINGER_SECONDS", 0.5)
    monkeypatch.chdir(tmp_path)
    random.seed(SEED)
    print(f"\nSeed {SEED}, {game}")
    studio = open_studio(game)
    pristine = shutil.copytree(studio.document.root, tmp_path / ".pristine")
    if (old := FIXTURES / game).exists():  # Format 1 had no wheel.
        shutil.copytree(old / "references", pristine / "references", dirs_exist_ok=True)
    shutil.copytree(old if old.exists() else pristine, tmp_path / "files" / "other")
    mishaps = Mishaps(qt_loop, monkeypatch)
    walker = Walker(studio, f"{game} {SEED}", mishaps, tmp_path, threads)
    for dock in studio.window.docks.values():  # Each keeps an object from the first time that it floats.
        dock.setFloating(True)
    go_home(walker, pristine, tmp_path / "home-0")
    visits = []
    for leg in range(1, ACTIONS // LEG + 1):
        steps = 0
        for count in range(1, LEG + 1):
            walker.step()
            # On the way too, since opening another project forgets the history.
            if count % 50 == 49 and not on_top():
                steps += undo_and_redo_everything(walker, mishaps)
        walker.put_everything_down()
        if leg % 3 == 1:
            walker.capture_a_frame()
        steps += undo_and_redo_everything(walker, mishaps)
        go_home(walker, pristine, tmp_path / f"home-{leg}")
        studio.wait_until(is_at_rest)
        visits.append(visit := Visit.of(studio.window))
        new = dict(visit.counts - visits[-2:][0].counts)
        print(f"{leg * LEG} actions, {steps} undone: {visit}; new: {new}", flush=True)
    print(f"{walker.changes} changed the project, of {dict(walker.counts)}")
    assert not mishaps.found, f"Seed {SEED}:\n" + "\n".join(mishaps.found.values())
    assert not growth(visits), f"Seed {SEED}"
