import pytest

from studio.base.time import from_ms
from studio.project.clips.parameters import Bound
from tests.ui.panels.keys.hands import CTRL
from tests.ui.window.test_access import faults_on_show, name_of


def played(hands, track, ms):
    return hands.editing.run.value(*track.split("."), from_ms(ms))


def test_time_value_and_ease_are_set_for_the_selected_keys(hands):
    studio = hands.studio
    hands.click(hands.at("box.x", 200))
    assert studio.named("Key's value").text() == "100 px"
    studio.type_into("Key's value", "40")
    studio.drag(studio.named("Key's time"), 400)
    assert (hands.times("box.x"), hands.values("box.x")) == ([0, 600, 1000], [0, 300, 40])
    studio.keys("Ctrl+Z")
    hands.click(hands.at("box.x", 200))
    hands.click(hands.at("back.angle", 900), CTRL)
    hands.choose_ease("Back Out")
    studio.type_into("Overshoot", "0")
    # With no overshoot, Back is Cubic: seven eighths of the way at half time.
    assert (played(hands, "box.x", 100), played(hands, "back.angle", 500)) == (35, 78.75)
    hands.choose_ease("Hold")
    assert played(hands, "box.x", 199) == 0
    hands.choose_ease("Bézier")
    studio.type_into("First handle's value", "1")
    assert played(hands, "box.x", 100) == pytest.approx(35)


def test_a_value_comes_from_a_parameter_or_a_stage_layer(hands):
    studio = hands.studio
    hands.click(hands.at("box.x", 200))
    studio.choose("Key's value comes from", "Parameter far")
    studio.type_into("Parameter times", "2")
    assert hands.values("box.x")[1] == Bound(parameter="far", times=2)
    studio.choose("Key's value comes from", "Its own")
    assert hands.values("box.x")[1] == 140
    hands.add_track("back", "Path")
    studio.type_into("Key's x", "5")
    hands.add_key("back.place", 500)
    layer = next(iter(studio.project.layout.layers))
    studio.choose("Key's value comes from", f"Layer {layer}")
    studio.type_into("Bend", "0.5")
    assert hands.values("back.place") == [(5, 360), layer]
    assert hands.clip.tracks["back.place"].keys[1].bend == 0.5
    hands.add_track("back", "Visible")
    studio.click("Key is on")
    assert hands.values("back.visible") == [False]


def test_a_track_repeats_shakes_and_differs_in_portrait(hands):
    studio = hands.studio
    hands.click(hands.at("box.alpha", 310))
    studio.click("Yoyo")
    studio.type_into("Track's repeats", "1")
    assert [played(hands, "box.alpha", ms) for ms in (620, 930)] == [0.2, 1]
    studio.click("Repeat forever")
    studio.choose("Shake", "Sine")
    studio.type_into("Shake's rate", "5")
    track = hands.clip.tracks["box.alpha"]
    assert (track.repeat, track.shake.wave, track.shake.rate_hz) == (-1, "sine", 5)
    studio.bench.programme.set_orientation("portrait")
    hands.click(hands.at("box.x", 200))
    studio.click("Own keys for portrait")
    studio.type_into("Key's value", "7")
    hands.press("Alt+Shift+Left", "Alt+Right", "Alt+Right", "Alt+Right", "Alt+Right")
    track = hands.clip.tracks["box.x"]
    assert [(each[1].ms, each[1].value) for each in (track.keys, track.portrait)] == [(200, 100), (100, 7)]


def test_the_sheet_and_the_form_have_names_and_are_reached_by_tab(hands):
    hands.click(hands.at("box.x", 200))
    hands.press("F9")
    hands.studio.choose("Shake", "Noise")
    hands.studio.focus()
    assert [(fault, name_of(each)) for fault, each in faults_on_show(hands.studio.window)] == []
