"""The Flow dock, in the real window."""

import pytest
from PySide6.QtTest import QTest

from tests.ui.driver import LEFT


def shown_map(studio):
    view = studio.show_panel("Flow").view
    studio.wait_until(lambda: view.lit)
    return view


def click_state(studio, view, state_id):
    state, box = next(each for each in view.boxes.items() if each[0].id == state_id)
    studio.transport.pause()
    view.centerOn(box.center())
    QTest.mouseClick(view.viewport(), LEFT, pos=view.mapFromScene(box.center()))
    studio.wait_until(lambda: studio.transport.playing)
    studio.transport.pause()
    assert view.lit == state
    return studio.timeline.phase_at(studio.transport.time)


def test_the_light_follows_the_game_and_a_click_plays_a_state(open_studio):
    studio = open_studio("slot")
    view = shown_map(studio)
    for phase in ("splash", "big_win"):
        studio.pause_at(phase, 10)
        assert view.lit.phase == phase
        assert view.viewport().rect().contains(view.mapFromScene(view.boxes[view.lit]).boundingRect())
    before = view.transform().m11()
    studio.click("Zoom in on the flow")
    assert view.transform().m11() == pytest.approx(before * 1.25)

    assert click_state(studio, view, "total_win/2").name == "total_win"
    assert studio.bench.programme.scenario == "big-win"
    assert click_state(studio, view, "total_win/3").name == "total_win"
    assert "big_win" not in [phase.name for phase in studio.timeline.phases][:8]
    assert click_state(studio, view, "hold_intro").name == studio.bench.selection.phase == "hold_intro"
    assert "cascade[" in click_state(studio, view, "line_win/2").path
    assert click_state(studio, view, "recovery").name == "recovery"

    studio.document.edit("Off", {("modules", "hold_and_win", "on"): False})
    studio.wait_until(lambda: "respin" not in {state.phase for state in view.boxes})


def test_a_wait_for_the_server_can_be_played(studio):
    assert click_state(studio, shown_map(studio), "waiting/2").name == "waiting"
