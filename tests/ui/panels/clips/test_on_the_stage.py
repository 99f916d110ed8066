"""Picking and dragging a clip's layers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.clip_making import keys
from tests.ui.panels.clips.hands import SHIFT, Animator

PLATE = {"solid": {"width": 400, "height": 200, "color": "#ffffff"}}
ONE = {"layers": {"box": PLATE}}
SLIDE = ONE | {"tracks": {"box.x": keys((0, -300), (1000, 300))}}


def near(*values):
    """A pixel of the screen is more than two of the stage's."""
    return pytest.approx(values, abs=3)


def test_a_click_picks_by_pixels_and_shift_adds(animator):
    animator.given({"layers": {"box": PLATE, "bar": {"solid": {"width": 600, "height": 30}, "angle": 45}}})
    animator.click_stage(780, 300)  # Within the bar's box, but not on the bar.
    assert animator.editing.layers == ("box",)
    animator.click_stage(800, 520, SHIFT)
    assert animator.editing.layers == ("box", "bar")
    animator.drag_stage((780, 300), (880, 300))
    assert (animator.node("box").x, animator.node("bar").x) == near(740, 740)
    animator.click_stage(60, 60)
    assert animator.editing.layers == ()


def test_a_drag_shows_at_once_carries_the_keys_and_is_one_step(animator, studio):
    animator.given(SLIDE, at_ms=500)
    steps = studio.document.history.count()
    animator.drag_stage((700, 420), (800, 470), release=False)
    assert (animator.node("box").x, animator.node("box").y) == near(740, 410)
    QTest.keyClick(animator.stage, Qt.Key.Key_Escape)
    assert animator.node("box").x == 640
    animator.drag_stage((700, 420), (800, 470))
    assert tuple(value for _, value in animator.keys_of("box.x")) == near(-200, 400)
    assert [*animator.clip.tracks] == ["box.x"]
    assert studio.document.history.count() == steps + 1


def test_with_auto_key_moving_turning_and_scaling_set_keys_at_the_playhead(animator, studio):
    animator.given(ONE, at_ms=600)
    studio.keys("Shift+K")
    animator.drag_stage((700, 420), (700, 480))
    animator.drag_stage(animator.handles("Scale box")[0], (640 - 300, 420 - 150))
    animator.drag_stage(animator.handles("Turn box")[0], (900, 420))
    for track, rest, value, within in (("y", 0, 60, 3), ("scale", 1, 1.5, 0.04), ("angle", 0, 90, 2)):
        assert animator.keys_of(f"box.{track}") == [(0, rest), (600, pytest.approx(value, abs=within))]
    assert animator.clip.layers["box"].y == 0


def test_a_child_of_a_turned_and_scaled_group_follows_the_pointer(animator):
    animator.given({"layers": {"group": {"angle": 90, "scale": 0.5}, "box": PLATE | {"parent": "group"}}})
    animator.drag_stage((660, 420), (760, 420))
    assert (animator.node("box").x, animator.node("box").y) == near(740, 360)


def test_in_portrait_a_drag_leaves_landscape_alone(animator, studio):
    animator.given(SLIDE, at_ms=500)
    studio.keys("Ctrl+2")
    animator.drag_stage((420, 700), (520, 900))
    assert (animator.node("box").x, animator.node("box").y) == pytest.approx((460, 840), abs=5)
    studio.keys("Ctrl+1")
    assert (animator.node("box").x, animator.node("box").y) == (640, 360)


def test_a_path_has_a_point_for_each_key_and_bends_to_the_pointer(animator):
    dot = {"solid": {"width": 30, "height": 30}}
    animator.given(
        {"layers": {"dot": dot}, "tracks": {"dot.place": keys((0, (200, 500)), (1000, (900, 500)))}}
    )
    animator.select("dot")
    assert animator.handles("Move a key of dot") == [(200, 500), (900, 500)]
    animator.drag_stage((900, 500), (1000, 500))
    animator.drag_stage(animator.handles("Bend the path of dot")[0], (600, 300))
    animator.editing.seek_key(500)
    assert (animator.node("dot").x, animator.node("dot").y) == near(600, 300)
    assert animator.keys_of("dot.place")[1][1] == near(1000, 500)


def test_a_masks_side_is_dragged_while_the_other_stays(animator):
    animator.given({"layers": {"box": PLATE | {"mask": {"width": 200, "height": 100}}}})
    animator.select("box")
    animator.drag_stage((740, 360), (800, 360))
    (stencil,) = animator.node("box").stencils
    assert (stencil.x, stencil.shape.width, stencil.shape.height) == near(670, 260, 100)


def test_onion_skin_shows_the_past_in_red_and_the_future_in_green_while_paused(animator, studio):
    animator.given(SLIDE, at_ms=500)
    studio.keys("Shift+O")
    (_, past_green, past_red, _), (_, green, red, _) = animator.stage.renderer.pixels[360, [420, 860]].astype(
        int
    )
    assert past_red > past_green + 30 and green > red + 30
    studio.keys("Space")
    assert len(animator.stage.renderer.scene.nodes) == 1


def test_the_games_own_popup_is_edited_in_its_round(open_studio):
    animator = Animator(studio := open_studio("slot"))
    studio.choose("Clip", "big_win")
    studio.keys("Shift+I")
    animator.editing.seek_key(1500)
    assert studio.timeline.phase_at(studio.transport.time).name.startswith("big_win")
    title = animator.node("title")
    animator.drag_stage((title.x + 40, title.y), (title.x + 40, title.y - 100))
    assert (animator.node("title").x, animator.node("title").y) == near(title.x, title.y - 100)


def test_a_layer_that_is_deleted_in_mid_drag_is_let_go(animator, studio):
    animator.given(ONE)
    animator.drag_stage((700, 420), (800, 470), release=False)
    QTest.keyClick(animator.stage, Qt.Key.Key_Delete)
    QTest.mouseMove(animator.stage.viewport(), animator.stage.viewport().rect().center())
    QTest.mouseRelease(animator.stage.viewport(), Qt.MouseButton.LeftButton)
    assert not (animator.clip.layers or studio.document.dragging)
    studio.document.history.undo()
    assert animator.clip.layers["box"].x == 0
