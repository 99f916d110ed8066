from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QTextDocumentFragment, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from studio.base.time import MS, SECOND
from tests.clip_making import BOX, with_old_rows
from tests.ui.driver import LEFT, pixels_of
from tests.ui.panels.timeline_hands import drag, place
from ui.panels.timeline.bars import Bar, packed
from ui.panels.timeline.tracks import Tracks


def row(studio, name):
    return next(row for row in studio.project.timing.cues if row.id == name)


def selected(studio):
    selection = studio.bench.selection
    return selection.layer, selection.cue, selection.phase


def lit(tracks):
    bars = [bar for lanes in tracks.chart.tracks.values() for lane in lanes for bar in lane]
    return [bar.title for bar in bars if tracks.is_selected(bar)]


def wheel(tracks, x, notches, held=Qt.KeyboardModifier.NoModifier):
    point, turn = QPointF(x, 40), QPoint(0, 120 * notches)
    phase = Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        tracks, QWheelEvent(point, point, QPoint(), turn, Qt.MouseButton.NoButton, held, phase, False)
    )


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(1, 20)), min_size=1))
def test_bars_are_packed_into_as_few_lanes_as_overlap(spans):
    bars = [Bar(start, start + length, "", ()) for start, length in spans]
    lanes = packed(bars)
    assert sorted(bar for lane in lanes for bar in lane) == sorted(bars)
    assert all(one.end <= other.start for lane in lanes for one, other in pairwise(lane))
    assert len(lanes) == max(sum(bar.start <= time < bar.end for bar in bars) for time in range(51))


def test_a_long_round_s_bars_catch_up_with_a_drag(open_studio):
    studio = open_studio("slot")
    studio.bench.programme.play_scenario("combined")
    studio.pause_at("hold_outro")
    tracks, end = studio.named("Timeline"), studio.timeline.find_phase("hold_outro").end
    tracks.zoom_to_selection()
    QTest.mouseClick(tracks, LEFT, pos=(middle := place(studio, "hold_outro", end - 2 * SECOND)))

    def selected_width():
        """Of the gold outline, along its top."""
        rows = pixels_of(tracks)[middle.y() - 20 : middle.y()]
        return (abs(rows - (0xF0, 0xB9, 0x3F)).max(axis=2) < 20).sum(axis=1).max()

    before = selected_width()
    drag(studio, "hold_outro", end - 1, end - SECOND, release=False)
    lost = tracks.x_of(end) - tracks.x_of(studio.timeline.find_phase("hold_outro").end)
    assert lost > 50
    studio.wait_until(lambda: abs(before - lost - selected_width()) < 4)
    QTest.mouseRelease(tracks, LEFT)


def test_dragging_lengthens_the_spill_to_three_seconds(studio):
    studio.pause_at("win", 3900)
    coins, picture = studio.timeline.emitters[0], studio.stage_pixels()
    drag(studio, "coin_spill", coins.stop, coins.start + 3 * SECOND)
    assert row(studio, "coins_stop").offset_ms == 3000
    ramp, ramp_end = studio.timeline.sounds[-2:]
    assert studio.timeline.emitters[0].stop == ramp.stop == ramp_end.start == coins.start + 3 * SECOND
    assert (studio.stage_pixels() != picture).any()
    assert selected(studio) == ("coin_spill", "coins_stop", "win")
    studio.keys("Ctrl+Z")
    assert not studio.document.modified and not studio.document.history.canUndo()

    tracks = studio.named("Timeline")
    drag(studio, "coin_spill", coins.stop, coins.start + 3 * SECOND, release=False)
    beside = QPointF(place(studio, "coin_spill", coins.start + 3 * SECOND) + QPoint(3, 0))
    alt = Qt.KeyboardModifier.AltModifier
    move = QMouseEvent(QEvent.Type.MouseMove, beside, beside, Qt.MouseButton.NoButton, LEFT, alt)
    QApplication.sendEvent(tracks, move)
    assert 3020 < row(studio, "coins_stop").offset_ms < 3080
    studio.keys("Escape")
    QTest.mouseRelease(tracks, LEFT, pos=beside.toPoint())
    assert not studio.document.modified and not studio.document.history.canUndo()


def test_a_phase_ends_under_the_pointer_and_takes_its_loop_along(studio):
    studio.keys("K", "F")
    tracks, phase = studio.named("Timeline"), studio.timeline.find_phase("betting[flop]")
    QTest.mouseDClick(tracks, LEFT, pos=place(studio, "betting", (phase.start + phase.end) // 2))
    QTest.mouseRelease(tracks, LEFT)
    assert studio.transport.loop_range == (phase.start, phase.end)
    scale, x = tracks.view.scale, tracks.x_of(phase.end + SECOND)
    drag(studio, "betting", phase.end, phase.end + SECOND)
    longer = studio.timeline.find_phase("betting[flop]")
    assert longer.start > phase.start  # The earlier betting phase has the same pause.
    assert tracks.view.scale == scale and tracks.x_of(longer.end) == pytest.approx(x, abs=5)
    assert studio.transport.loop_range == (longer.start, longer.end)
    assert studio.transport.time == longer.start

    river = studio.timeline.find_phase("river")
    out = QPoint(round(tracks.x_of(longer.end)), 3)
    studio.drag(tracks, round(tracks.x_of(river.end)) + 2 - out.x(), start=out)
    assert studio.transport.loop_range == (longer.start, river.end)

    notices = []
    studio.bench.notice.connect(notices.append)
    studio.pause_at("river", 200)
    studio.keys("S")
    drag(studio, "river", studio.transport.time, studio.transport.time + SECOND)
    assert "cut short" in notices[-1] and studio.document.history.count() == 1


def test_the_view_zooms_around_the_pointer_and_follows_the_playhead(studio):
    studio.pause_at("hole")
    tracks = studio.named("Timeline")
    whole, x = tracks.view, tracks.x_of(5 * SECOND)
    wheel(tracks, x, 14, Qt.KeyboardModifier.ControlModifier)
    assert tracks.x_of(5 * SECOND) == pytest.approx(x, abs=1)
    assert tracks.x_of(5 * SECOND + SECOND // 60) - x > 60
    wheel(tracks, x, -1)
    assert tracks.x_of(5 * SECOND) < x - 20
    studio.pause_at("win", 100)
    assert 0 < tracks.x_of(studio.transport.time) < tracks.width()
    studio.keys("Shift+Z")
    assert tracks.view == whole
    studio.keys("Ctrl+H", "K")
    studio.transport.seek(100 * SECOND)
    assert 0 < tracks.x_of(100 * SECOND) < tracks.width()


def test_playing_does_not_draw_the_tracks_again(studio, monkeypatch):
    studio.pause_at("hole")
    studio.named("Timeline").repaint()
    drawn, draw = [], Tracks.draw
    monkeypatch.setattr(Tracks, "draw", lambda tracks: drawn.append(1) or draw(tracks))
    studio.keys("Space")
    studio.wait_until(lambda: studio.transport.time > 300 * MS)
    assert not drawn
    studio.keys("K", "=")
    studio.wait_until(lambda: drawn)


def test_a_selection_is_the_same_everywhere_and_the_keyboard_retimes_it(studio):
    studio.pause_at("win", 500)
    tracks, layers = studio.named("Timeline"), studio.named("Layers")
    QTest.mouseClick(tracks, LEFT, pos=place(studio, "ramp_loop", studio.transport.time))
    assert selected(studio) == (None, "ramp_start", "win")
    studio.keys("Up")
    assert selected(studio) == ("coin_spill", "coins_start", "win")
    assert layers.currentItem().text(1) == "coin_spill"
    studio.keys("Ctrl+Right", "Alt+Shift+Right", "Alt+Left")
    assert row(studio, "coins_stop").offset_ms == 2150  # Nine frames at 60 Hz.
    studio.keys("Escape")
    assert selected(studio) == (None, None, None)
    studio.bench.selection.select_layer("coin_spill")
    assert lit(tracks) == ["win", "coin_spill"]


def test_clips_and_completions_are_on_the_animations_track(studio):
    event = "<i>won</i> & done"
    project = with_old_rows(
        studio.project,
        {"id": "on", "anchor": "flop.start", "action": "show_image", "target": "badge"},
        {"id": "off", "anchor": "cue.on", "offset_ms": 2000, "action": "hide_image", "target": "badge"},
        {"id": "grow", "anchor": "win.start", "action": "tween", "target": "win_title"}
        | {"tween": {"duration_ms": 1000, "scale": {"end": 2}}},
        badge={"depth": 25, "picture": {"asset": "chip", "width": 80, "height": 80}},
    )
    changes = {("clips", name): project.clips[name] for name in ("badge", "grow")}
    changes |= {("layout",): project.layout, ("timing",): project.timing}
    changes |= {
        ("clips", "grow", "marks"): {"half": 500},
        ("timing", "phases", "win", "completion_event"): event,
    }
    assert studio.document.edit("Add", changes)
    studio.pause_at("hole")
    image, motion = (each for each in studio.timeline.clips if each.cue.row in ("on", "grow"))
    drag(studio, "badge", image.end, image.start + SECOND)
    drag(studio, "grow on win_title", motion.end, motion.start + 3500 * MS)
    grown = studio.project.clips["grow"]
    assert (row(studio, "off").offset_ms, grown.duration_ms, grown.marks) == (1000, 3500, {"half": 1750})
    assert grown.tracks["layer.scale"].keys[-1].ms == 3500

    tracks, point = studio.named("Timeline"), place(studio, event, studio.timeline.find_phase("win").end)
    QApplication.sendEvent(tracks, QHelpEvent(QEvent.Type.ToolTip, point, tracks.mapToGlobal(point)))
    assert event in QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()


def test_a_row_on_a_clips_mark_is_dragged_and_a_double_click_opens_the_clip(studio):
    count = len(studio.project.timing.cues)
    clip = {"sections": [{"name": "main", "ms": 3000}], "marks": {"arrive": 1500}, "layers": {"box": BOX}}
    rows = [
        {"id": "fx", "anchor": "win.start", "action": "play_clip", "target": "balance", "clip": "fx"},
        {"id": "then", "anchor": "cue.fx.arrive", "action": "play_clip", "target": "win_title", "clip": "fx"},
    ]
    changes = {("timing", "cues", count + index): each for index, each in enumerate(rows)}
    assert studio.document.edit("Add", {("clips", "fx"): clip, **changes})
    studio.pause_at("hole")
    start = studio.timeline.find_phase("win").start
    drag(studio, "fx on win_title", start + 1500 * MS, start + 1000 * MS)
    assert row(studio, "then").offset_ms == -500
    bars = {bar.title: bar for lane in studio.named("Timeline").chart.tracks["Animations"] for bar in lane}
    assert bars["fx on balance"].marks == (("arrive", start + 1500 * MS),)
    assert (bars["win clip"].start, bars["win clip"].end) == (start, start + 5 * SECOND)
    point = place(studio, "fx on balance", start + 700 * MS)
    QTest.mouseDClick(studio.named("Timeline"), Qt.MouseButton.LeftButton, pos=point)
    assert (studio.bench.clip_editing.name, studio.bench.clip_editing.active) == ("fx", True)


def test_the_timeline_table_layers_stage_and_block_agree(studio):
    studio.pause_at("hole")
    block, tracks, layers = studio.show_panel("Animation"), studio.named("Timeline"), studio.named("Layers")
    coins = studio.timeline.emitters[0]
    drag(studio, "coin_spill", coins.stop, coins.start + 3 * SECOND)
    assert (block.phase, layers.currentItem().text(1)) == ("win", "coin_spill")
    table = studio.show_panel("Timing").table
    assert table.current.row.key == "coins_stop"
    assert studio.named("coins_stop").text().startswith("3000")

    table.scrollToItem(item := table.item_for("flop", "flop_flip"))
    QTest.mouseClick(table.viewport(), LEFT, pos=QPoint(80, table.visualItemRect(item).center().y()))
    studio.show_panel("Timeline")
    assert (block.phase, layers.currentItem()) == ("flop", None)
    assert lit(tracks) == ["flop", *["card_flip"] * 3]

    studio.pause_at("win", 900)
    spot = studio.timeline.spots["coin_spill"]
    studio.click_stage(spot.x, spot.y - 30)
    assert lit(tracks) == ["win", "coin_spill"] and block.phase == "win"
    assert studio.show_panel("Timing").table.current.row.key == "coins_start"


def test_the_end_of_a_clip_that_plays_alone_says_where_its_length_is_set(studio):
    studio.bench.clip_editing.open("win")
    studio.transport.pause()
    studio.show_panel("Timeline")
    before, phase = studio.project, studio.timeline.find_phase("clip")
    drag(studio, "clip", phase.end - MS, phase.end // 2)
    assert "as long as its sections" in studio.window.status.notice.text()
    assert studio.project is before


def test_a_click_on_a_clips_own_sound_selects_the_phase_that_it_starts_in(studio):
    sound = {"key": "ramp_loop", "at": 0}
    assert studio.document.edit("Sound", {("clips", "splash", "sounds"): {"hum": sound}})
    studio.pause_at("splash")
    tracks = studio.named("Timeline")
    tracks.fit()
    point = place(studio, "ramp_loop", studio.timeline.find_phase("splash").start + 600 * MS)
    QTest.mouseClick(tracks, LEFT, pos=point)
    assert studio.bench.selection.phase == "splash"
