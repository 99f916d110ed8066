import numpy as np
import pytest
from PySide6.QtTest import QTest

from studio.base.time import MS, SECOND
from studio.project.edits import ABSENT
from tests.strobing import with_strobe
from tests.studio.flashes.patterns import BLACK, RED, picture, strobe, write
from tests.ui.driver import LEFT, pixels_of
from ui.background import problem_watch
from ui.style import theme


def dock(studio):
    studio.keys("F7")
    return studio.show_panel("Flashes")


def look(studio, panel, title):
    studio.click(title)
    studio.wait_until(lambda: panel.inspection.report)
    studio.wait_until(lambda: panel.status.text() == panel.inspection.summary)


def click_row(panel, row=0):
    item = panel.list.topLevelItem(row)
    QTest.mouseClick(panel.list.viewport(), LEFT, pos=panel.list.visualItemRect(item).center())


def amount_of(colour, widget):
    wanted = [int(colour[at : at + 2], 16) for at in (1, 3, 5)]
    pixels = np.sort(pixels_of(widget)[..., :3], axis=-1)
    return int((pixels == sorted(wanted)).all(-1).sum())


def test_a_strobe_in_this_round_is_listed_marked_and_covered(open_studio):
    studio = open_studio("cards")
    studio.bench.document.edit("Strobe", with_strobe(studio.project, width=500, height=300))
    panel = dock(studio)
    studio.bench.programme.play_scenario("no-win")
    look(studio, panel, "This Round")
    assert panel.status.text() == "Flashing beyond the limits of WCAG 2.3.1 in no-win: 1 place."
    assert panel.list.topLevelItem(0).text(0) == "no-win: flop"
    stage = studio.named("Stage").viewport()
    studio.pause_at("hole")
    unmarked = amount_of(theme.ERROR, stage)

    studio.transport.toggle_play()
    click_row(panel)
    flop = studio.timeline.find_phase("flop")
    assert not studio.transport.playing
    assert 0 <= studio.transport.time - flop.start < 60 * MS
    assert amount_of(theme.ERROR, stage) > unmarked + 1000
    assert studio.bench.stage.flashes[0].box == pytest.approx((390, 210, 500, 300), abs=4)

    studio.transport.set_speed(0.1)
    studio.transport.toggle_play()
    assert amount_of(theme.HOVER, stage) > stage.width() * stage.height() / 20
    studio.click("Cover flashing while playing")
    assert amount_of(theme.HOVER, stage) < 1000
    studio.pause_at("hole")

    tracks = studio.show_panel("Timeline").tracks
    marked = amount_of(theme.ERROR, tracks)
    studio.bench.document.history.undo()
    studio.wait_until(lambda: amount_of(theme.ERROR, tracks) < marked - 200)
    studio.show_panel("Flashes")
    studio.wait_until(lambda: "has changed since" in panel.status.text())


def test_the_whole_project_can_be_cancelled_and_a_click_plays_the_scenario(open_studio):
    studio = open_studio("cards")
    changes = with_strobe(studio.project, "win.start", width=400, height=300)
    studio.bench.document.edit("Strobe", changes | {("scenarios", "win"): ABSENT})
    panel = dock(studio)
    studio.click("Every Scenario and Reference")
    studio.wait_until(lambda: panel.inspection.job.done)
    studio.click("Stop looking for flashes")
    studio.wait_until(lambda: not studio.bench.captures.waiting)
    assert panel.inspection.report is None

    look(studio, panel, "Every Scenario and Reference")
    places = [panel.list.topLevelItem(row).text(0) for row in range(panel.list.topLevelItemCount())]
    assert "tie: win" in places
    assert not any(place.startswith("no-win") for place in places) and not studio.bench.stage.flashes
    click_row(panel, places.index("tie: win"))
    assert (studio.bench.programme.scenario, studio.transport.game_phase) == ("tie", "win")
    assert studio.bench.stage.flashes and not studio.transport.playing


def test_a_video_is_shown_as_a_still_and_a_bad_one_is_named(open_studio, tmp_path):
    studio = open_studio("cards")
    panel = dock(studio)
    size, teal = (360, 640), (0, 125, 125)
    pictures = strobe(
        *(picture(each, size, (60, 200, 240, 240), BLACK) for each in (RED, teal)), fps=30, hz=5
    )
    studio.click("A Video")
    studio.give_path(write(tmp_path / "<b>phone.mkv", pictures, 30))
    studio.wait_until(panel.list.isVisible)
    assert panel.list.topLevelItem(0).text(2).strip() == "5 red flashes a second"
    stage = studio.named("Stage").viewport()
    click_row(panel)
    assert amount_of("#007d7d", stage) + amount_of("#ff0000", stage) > 5000
    studio.transport.seek(studio.transport.time + SECOND)
    assert amount_of("#007d7d", stage) + amount_of("#ff0000", stage) < 100

    (tmp_path / "notes.mp4").write_text("not a video")
    studio.click("A Video")
    studio.give_path(tmp_path / "notes.mp4")
    studio.wait_until(lambda: "notes.mp4: is not a video" in panel.status.text())
    assert not panel.list.isVisible()


def test_problems_finds_a_strobe_once_editing_rests(open_studio, monkeypatch):
    monkeypatch.setattr(problem_watch, "_REST_S", 0.5)
    studio = open_studio("cards")
    studio.bench.document.edit("Shorten", {("scenarios", name): ABSENT for name in ("win", "tie")})
    studio.transport.pause()
    studio.bench.document.edit("Strobe", with_strobe(studio.project, width=400, height=300))
    studio.bench.problems.hurry()

    def flashing():
        return [each for each in studio.bench.problems.findings if each.rule == "flashing"]

    studio.wait_until(flashing)
    assert "Clips playing then: strobe." in flashing()[0].message
    studio.transport.toggle_play()
    studio.bench.document.history.undo()
    studio.wait_until(lambda: studio.bench.problems.current)
    studio.qtbot.wait(3000)
    assert flashing(), "nothing is drawn while the stage plays"
    studio.transport.pause()
    studio.wait_until(lambda: not flashing())
