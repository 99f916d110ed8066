import csv
import json

import av
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from studio.base.time import SECOND
from studio.recordings.session import LIVE_ROUNDS
from tests.samples import traces
from tests.ui.dropping import drop


def log_of(studio):
    model = studio.named("Log").model()
    return model.rows[: model.rowCount()]


def play_on(studio, key="D"):
    """Press, and go to where the game next waits."""
    studio.keys(key)
    studio.wait_until(lambda: not studio.bench.programme.hand.pending)
    studio.keys("End")


def test_a_tester_plays_marks_saves_and_replays(open_studio, tmp_path):
    studio = open_studio("slot")
    programme = studio.bench.programme
    studio.window.workspaces.show("Record")
    assert programme.by_hand and not studio.named("Save the Last Round").isEnabled()
    studio.click("Send each answer twice")
    studio.keys("F")
    play_on(studio)
    studio.keys("D")
    studio.wait_for_phase("round[2]/spin_loop")
    studio.keys("R")
    assert studio.transport.playing
    QTest.keyClicks(studio.named("Marker comment"), "=1+1, <b>reel 3</b> sticks")
    studio.keys("Return")
    assert len(programme.session.rounds) == 2 and not programme.switches.mute  # Typing played nothing.
    studio.keys("Shift+R")
    studio.give_path(tmp_path / "bug")
    studio.wait_until((tmp_path / "bug.winrec").exists)
    studio.transport.pause()
    studio.transport.go_to_end()
    shown = studio.timeline
    assert any(row.words.startswith("Duplicate") and row.token == 1 for row in log_of(studio))

    with (tmp_path / "bug.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows[0] == {"time_ms": "0", "kind": "press", "token": "2", "what": "Spin at £1.00"}
    assert [row["what"] for row in rows if row["kind"] == "marker"] == ["'=1+1, <b>reel 3</b> sticks"]
    (trace,) = traces(studio.document.root, "--recording", tmp_path / "bug.winrec")
    assert [each["path"] for each in trace["phases"]] == [
        phase.path for phase in shown.phases if phase.start >= shown.wagers[1]
    ]

    duration = ("timing", "phases", "spin_loop", "durations", "least_ms")
    studio.document.edit("Spin longer", {duration: 3000})
    edited, steps = studio.project, studio.document.history.count()
    studio.window.workspaces.show("Tune")
    drop(studio.window, tmp_path / "bug.winrec")
    studio.wait_until(lambda: programme.recording and studio.window.workspaces.current == "Record")
    studio.wait_until(lambda: "sticks" in studio.window.status.notice.text())
    studio.transport.pause()
    assert studio.timeline.frame(SECOND // 2) == shown.frame(shown.wagers[1] + SECOND // 2)
    studio.wait_until(lambda: "→ 3000" in studio.named("Changed values").text())
    as_recorded = studio.timeline.end
    studio.click("Use today's values")
    assert studio.timeline.end > as_recorded
    assert studio.project is edited and studio.document.history.count() == steps

    studio.wait_until(lambda: not studio.bench.captures.waiting)
    with av.open(tmp_path / "bug.mp4") as video:
        assert video.streams.audio
        assert abs(sum(1 for _ in video.decode(video=0)) - trace["duration_ms"] * 60 / 1000) < 1

    (tmp_path / "broken.winrec").write_text(json.dumps({"format": 3, "take": 0}))
    drop(studio.window, tmp_path / "broken.winrec")
    assert "update Winstage" in studio.reply("Ok")


def test_the_log_keeps_every_round_and_a_click_goes_back_to_it(open_studio):
    studio = open_studio("cards")
    studio.window.workspaces.show("Record")
    studio.keys("D")
    studio.wait_until(lambda: any(row.kind == "answer" for row in log_of(studio)))
    assert "betting[hole]" not in [row.words for row in log_of(studio)]
    studio.wait_until(lambda: not studio.bench.programme.hand.pending)
    studio.keys("End")
    play_on(studio, "1")
    play_on(studio, "C")
    for _ in range(3 + 4 * 5):
        play_on(studio)
    assert len(studio.timeline.wagers) == LIVE_ROUNDS
    studio.keys("R")
    view, rows = studio.named("Log"), log_of(studio)
    marker = view.visualRect(view.model().index(len(rows) - 1, 0))
    assert rows[-1].kind == "marker" and view.viewport().rect().contains(marker)
    studio.click(studio.named("Marker comment").findChild(QToolButton))

    for kind in ("server", "phases", "sounds"):
        studio.click(f"Show {kind}")
    assert [row.token for row in log_of(studio)] == [1, 2, *range(4, 27)]
    studio.type_into("Filter the log", "bet")
    (bet,), view = log_of(studio), studio.named("Log")
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.model().index(0, 3)).center()
    )
    assert studio.transport.time == bet.time
    assert studio.timeline.phase_at(bet.time).path == "betting[hole]"
    studio.keys("End")
    play_on(studio)
    assert len(studio.timeline.wagers) <= LIVE_ROUNDS + 1 and log_of(studio) == [bet]


def mark(studio, comment):
    studio.keys("R")
    QTest.keyClicks(studio.named("Marker comment"), comment)
    studio.keys("Return")


def saved_log(studio, path):
    """Name the recording, and read its presses and markers back. The video is not waited for."""
    studio.give_path(path)
    studio.wait_until(lambda: studio.bench.captures.waiting)
    studio.bench.captures.cancel_waiting()
    studio.wait_until(lambda: not studio.bench.captures.waiting)
    with path.with_suffix(".csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] in ("press", "marker")]
    return [row["token"] or row["what"] for row in rows]


def test_rounds_and_markers_outlast_a_new_seed_and_closing_asks(open_studio, tmp_path):
    studio = open_studio("slot")
    studio.window.workspaces.show("Record")
    studio.transport.pause()
    mark(studio, "before any press")
    play_on(studio)
    mark(studio, "first")
    play_on(studio)
    studio.keys("N", "Shift+R")
    assert not studio.bench.programme.session.rounds
    assert saved_log(studio, tmp_path / "last") == ["2"]

    play_on(studio)
    mark(studio, "a slip")
    view = studio.named("Log")
    studio.wait_until(lambda: log_of(studio)[-1].kind == "marker")
    view.doubleClicked.emit(view.model().index(len(log_of(studio)) - 1, 3))
    studio.click(studio.named("Marker comment").findChild(QToolButton))
    studio.wait_until(lambda: "marker" not in [row.kind for row in log_of(studio)])
    assert studio.named("Unsaved markers").text() == "2 markers are not saved."

    studio.window.commands["sample_cards"].trigger()
    assert "2 markers" in studio.reply("Cancel")
    assert not studio.window.close()
    assert "2 markers" in studio.reply("Save")
    assert saved_log(studio, tmp_path / "marked") == ["1", "before any press", "first"]
    studio.wait_until(lambda: not studio.window.isVisible())
