from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication

from studio.base.time import from_ms
from tests.clip_making import BOX, keys
from tests.ui.driver import pixels_of
from tests.ui.panels.keys.hands import ALT, CTRL, MARKS, RULER, SECTIONS, SHIFT
from ui.style import theme


def refusals(hands):
    hands.studio.document.refused.connect((said := []).append)
    return said


def colour_at(hands, point):
    return QColor(*pixels_of(hands.sheet)[point.y(), point.x()]).name()


def test_keys_are_selected_by_click_ctrl_shift_and_box(hands):
    editing = hands.editing
    assert [row.name for row in hands.sheet.rows] == ["box", "box.x", "box.alpha", "back", "back.angle"]
    hands.click(hands.at("box.x", 200))
    assert (editing.keys, editing.layers) == ({("box.x", 1)}, ("box",))
    assert (
        colour_at(hands, hands.at("box.x", 200)) == theme.ACCENT != colour_at(hands, hands.at("box.x", 600))
    )
    hands.click(hands.at("back.angle", 900), CTRL)
    hands.click(hands.at("box.x", 200), CTRL)
    assert (editing.keys, editing.layers) == ({("back.angle", 1)}, ("back",))
    hands.click(hands.at("box.x", 0))
    hands.click(hands.at("box.x", 600), SHIFT)
    assert editing.keys == {("box.x", 0), ("box.x", 1), ("box.x", 2)}
    hands.click(hands.at("box", 0))
    assert editing.keys == {("box.x", 0), ("box.alpha", 0)}
    hands.drag(hands.at("box.x", 500), hands.at("back.angle", 50))
    assert editing.keys == {("box.x", 1), ("box.alpha", 1), ("back.angle", 0)}
    hands.click(hands.at("box.alpha", 800))
    assert not editing.keys
    hands.click(QPoint(8, hands.y_of("box")))
    assert [row.name for row in hands.sheet.rows] == ["box", "back", "back.angle"]
    hands.click(hands.title("back"))
    hands.studio.click("Show only the selected layers")
    assert [row.name for row in hands.sheet.rows] == ["back", "back.angle"]


def test_a_drag_shows_at_once_snaps_and_is_one_undo_step(hands):
    studio, before = hands.studio, hands.clip
    steps = studio.document.history.count()
    hands.seek(100)
    hands.drag(hands.at("box.x", 200), hands.at("box.x", 600), release=False)
    assert hands.times("box.x") == [0, 600]
    for pointed, landed in ((727, 730), (313, 310), (403, 400), (503, 500)):
        hands.move(hands.at("box.x", pointed))
        assert hands.times("box.x") == sorted([0, 600, landed])
    assert hands.editing.run.value("box", "x", from_ms(100)) == 20
    hands.move(hands.at("box.x", 507), ALT)
    assert abs(hands.times("box.x")[1] - 507) <= 1
    hands.move(hands.at("box.x", 800))
    hands.release()
    assert (hands.values("box.x"), hands.editing.keys) == ([0, 300, 100], {("box.x", 2)})
    assert studio.document.history.count() == steps + 1
    hands.press("Ctrl+Z")
    assert (hands.clip, hands.editing.keys) == (before, {("box.x", 1)})
    hands.drag(hands.at("box.x", 200), hands.at("box.x", 800), release=False)
    hands.press("Esc")
    hands.release()
    assert (hands.clip, hands.editing.keys) == (before, {("box.x", 1)})


def test_the_grips_stretch_a_selection(hands):
    hands.click(hands.title("box.x"))
    grip = hands.at("box.x", 600) + QPoint(10, 0)
    hands.drag(grip, hands.at("box.x", 900) + QPoint(10, 0))
    assert hands.times("box.x") == [0, 300, 900]


def test_keys_are_added_walked_nudged_and_deleted(hands):
    hands.double_click(hands.at("box.x", 400))
    assert (hands.values("box.x"), hands.editing.keys) == ([0, 100, 200, 300], {("box.x", 2)})
    hands.press("Alt+Shift+Right", "Alt+Right", "Alt+Right", "Alt+Left", "Alt+Left", "Alt+Left")
    assert hands.times("box.x") == [0, 200, 550, 600]
    hands.press("Ctrl+Right", "Ctrl+Right", "Ctrl+Right", "Ctrl+Left")
    assert (hands.editing.key_ms, hands.editing.keys) == (550, {("box.x", 2)})
    hands.press("Del", "Down", "Return")
    assert (hands.times("box.x"), hands.times("box.alpha")) == ([0, 200, 600], [0, 310, 550])
    hands.press("F9")
    assert hands.clip.tracks["box.alpha"].keys[2].ease == (0.33, 0, 0.67, 1)
    hands.press("Ctrl+A", "Del")
    assert not hands.clip.tracks
    assert [*hands.clip.layers] == ["back", "box"]


def test_keys_are_pasted_across_layers_and_clips(hands):
    said = refusals(hands)
    QGuiApplication.clipboard().setText("[1]")
    hands.press("Ctrl+V")
    assert "holds no keys" in said[0]
    hands.click(hands.title("box.alpha"))
    hands.seek(500)
    hands.press("Ctrl+D")
    assert hands.times("box.alpha") == [0, 310, 500, 810]
    hands.press("Ctrl+X")
    hands.click(hands.title("back"))
    hands.press("Ctrl+V")
    assert (hands.times("box.alpha"), hands.times("back.alpha")) == ([0, 310], [500, 810])
    hands.studio.document.edit("Add a clip", {("clips", "other"): {"layers": {"thing": BOX}}})
    hands.editing.open("other")
    hands.seek(50)
    hands.click(hands.title("thing"))
    hands.press("Ctrl+V")
    assert (hands.times("thing.alpha"), hands.values("thing.alpha")) == ([50, 360], [0.2, 1])


def test_tracks_are_added_plain_on_a_mark_and_shaking(hands):
    hands.seek(100)
    hands.add_track("back", "Tint")
    assert (hands.times("back.tint"), hands.values("back.tint")) == ([100], ["#ffffff"])
    hands.add_track("back", "On a mark", "hit", "Scale")
    hands.add_key("back.scale@hit", 830)
    hands.drag(hands.at("back.scale@hit", 830), hands.at("back.scale@hit", 950))
    assert (hands.times("back.scale@hit"), hands.values("back.scale@hit")) == ([0, 220], [1, 1])
    hands.seek(200)
    hands.add_track("box", "Shake", "Place")
    assert hands.values("box.x") == [0, 100, 300]
    strayed = [abs(hands.editing.run.value("box", "y", from_ms(ms))) for ms in range(0, 1000, 10)]
    assert max(strayed[:20] + strayed[60:]) == 0 < max(strayed) <= 12
    assert hands.clip.tracks["box.x@start"].shake
    hands.right_click(hands.title("box.y"), "Delete the track")
    assert "box.y" not in hands.clip.tracks


def test_repeats_are_drawn_as_ghosts(hands):
    ground = colour_at(hands, hands.at("box.alpha", 620) + QPoint(0, 2))
    hands.studio.document.edit(
        "Repeat", {("clips", "fx", "tracks", "box.alpha"): keys((0, 0), (310, 1), repeat=1)}
    )
    assert colour_at(hands, hands.at("box.alpha", 620) + QPoint(0, 2)) != ground
    assert colour_at(hands, hands.at("box.alpha", 930) + QPoint(0, 2)) == ground


def test_sections_are_resized_split_and_renamed(hands):
    def sections():
        return [(each.name, each.ms) for each in hands.clip.sections]

    hands.drag(hands.at(SECTIONS, 400), hands.at(SECTIONS, 500))
    assert (sections(), hands.times("box.x")) == ([("intro", 500), ("outro", 500)], [0, 200, 600])
    hands.drag(hands.at(SECTIONS, 500), hands.at(SECTIONS, 250), held=SHIFT)
    assert (sections(), hands.times("box.x")) == ([("intro", 250), ("outro", 500)], [0, 100, 350])
    assert hands.clip.marks == {"hit": 480}
    hands.right_click(hands.at(SECTIONS, 550), "Start a section")
    hands.name_it("fade")
    hands.right_click(hands.at(SECTIONS, 600), "A skip lands here")
    hands.double_click(hands.at(SECTIONS, 600))
    hands.name_it("leave")
    assert (sections()[1:], hands.clip.skip_to) == ([("outro", 300), ("leave", 200)], "leave")
    hands.right_click(hands.at(SECTIONS, 600), "Delete the section")
    assert (sections(), hands.clip.skip_to) == ([("intro", 250), ("outro", 500)], None)


def test_marks_and_sounds_are_added_dragged_and_renamed(hands):
    said, key = refusals(hands), hands.studio.project.asset_keys("sound")[0]
    hands.double_click(hands.at(MARKS, 500))
    hands.name_it("pop")
    hands.right_click(hands.at(RULER, 50), "Add a sound", key)
    assert hands.clip.sounds[key].at == 50
    hands.drag(hands.at(key, 50) + QPoint(2, 0), hands.at(key, 502))
    hands.add_track("back", "On a mark", "pop", "X")
    hands.drag(hands.at(MARKS, 500), hands.at(MARKS, 550))
    for name in ("hit", "a b", "bang"):
        hands.double_click(hands.at(MARKS, 555))
        hands.name_it(name)
    assert ["already" in said[0], "not a usable name" in said[1]] == [True, True]
    assert (hands.clip.marks, hands.clip.sounds[key].at) == ({"hit": 730, "bang": 550}, "bang")
    assert hands.editing.run.sounds[0].start == from_ms(550)
    hands.right_click(hands.at(MARKS, 555), "Delete the mark")
    assert "back.x@bang" in said[2]
    hands.double_click(hands.title(key))
    hands.name_it("thud")
    hands.right_click(hands.title("thud"), "Volume", "50%")
    assert hands.clip.sounds["thud"].gain == 0.5
    hands.click(hands.title("thud"))
    hands.press("Del")
    assert not hands.clip.sounds


def test_the_ruler_scrubs_and_the_view_zooms_pans_and_fits(hands):
    sheet, fitted = hands.sheet, hands.sheet.view
    hands.drag(hands.at(RULER, 100), hands.at(RULER, 452))
    assert hands.editing.key_ms == 450
    x = sheet.x_of(450)
    hands.press("=", "=")
    assert sheet.view.length < fitted.length / 2
    assert abs(sheet.x_of(450) - x) < 1
    hands.drag(hands.at("box", 450), hands.at("box", 450) - QPoint(60, 0), button=Qt.MouseButton.MiddleButton)
    assert abs(sheet.x_of(450) - (x - 60)) < 1
    hands.press("Shift+Z")
    assert sheet.view == fitted


def test_keys_and_handles_are_dragged_on_the_curves(hands):
    hands.click(hands.title("box"))
    hands.show_curves()
    assert [*hands.sheet.curves.curves] == ["box.x", "box.alpha"]
    low, middle, high = (hands.on_curve("box.x", index) for index in range(3))
    assert colour_at(hands, middle) == theme.ERROR
    hands.drag(middle, QPoint(middle.x() + 2, (low.y() + high.y()) // 2))
    assert hands.times("box.x") == [0, 200, 600]
    assert abs(hands.values("box.x")[1] - 150) < 4
    assert [*hands.sheet.curves.curves] == ["box.x", "box.alpha"]
    handle = [place for _, _, place in hands.sheet.curves.handles(hands.editing.keys)][2].toPoint()
    hands.drag(handle, QPoint(hands.at(RULER, 400).x(), high.y()), held=ALT)
    across, up, *other = hands.clip.tracks["box.x"].keys[2].ease
    assert (round(across, 1), round(up, 1), other) == (0.5, 1, [0.667, 0.667])
    assert hands.editing.run.value("box", "x", from_ms(400)) > 240
    hands.press("Ctrl+Z", "Ctrl+Z", "G")
    assert (hands.values("box.x"), hands.sheet.plot) == ([0, 100, 300], None)
