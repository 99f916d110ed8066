"""The Compare dock, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from studio.base.time import to_ms
from studio.references.store import load_reference
from tests.referencing import captured
from tests.screen_recordings import Screen, build, reference_of, retimed
from tests.ui.driver import LEFT, pixels_of


@pytest.fixture
def tester(studio, tmp_path):
    """With a reference of the flop and the turn, and a recording in which the turn is 400 ms late."""
    root, project = studio.document.root, studio.project
    studio.keys("F7")
    studio.panel = studio.show_panel("Compare")
    assert "no reference" in said(studio.panel)
    studio.ref_id = reference_of(root, project, "win", "flop", "turn", captured, size=(480, 270), fps=30).id
    truth = build(root, retimed(project, {"flop.rest_ms": 600}), "win", tmp_path / "clean.mp4", 3000, 6900)
    studio.video = Screen(lead_ms=300).record(truth.path, tmp_path / "a&b build.mp4")
    studio.wait_until(lambda: studio.panel.reference)
    return studio


def said(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def kept(tester):
    return load_reference(tester.document.root, tester.ref_id).comparisons


def unlikeness_at(tester, viewer, phase):
    """Of the two pictures, once the plot has been clicked a little into a phase."""
    timed = next(each for each in viewer.compared.phases if each.name == phase)
    tester.wait_until(lambda: viewer.player.pictures)
    point = viewer.plot.place_of(timed.model_copy(update={"expected_ms": timed.expected_ms + 200}))
    QTest.mouseClick(viewer.plot, LEFT, pos=point.toPoint())
    assert to_ms(viewer.player.time) == pytest.approx(timed.expected_ms + 200, abs=10)
    tester.wait_until(lambda: viewer.player.pictured_frame == viewer.player.frame)
    shown = pixels_of(viewer.canvas)
    left, right = (place.toRect() for place in viewer.canvas.places().values())
    height, width = left.height() - 2, left.width() - 2
    one, other = (shown[each.top() :, each.left() :][:height, :width] for each in (left, right))
    return (np.abs(one - other).max(axis=2) > 110).mean()


def test_a_recording_is_compared_watched_and_kept(tester):
    tester.click("Compare a Video")
    tester.give_path(tester.video)
    tester.wait_until(lambda: "3 phases: 1 on time, 2 late." in said(tester.panel))
    assert "DIFFERS" in said(tester.panel)
    verdicts = tester.named("Verdicts")
    turn = verdicts.topLevelItem(0).child(2)
    assert turn.text(0) == "turn"
    assert int(turn.text(2).removesuffix(" ms late")) == pytest.approx(400, abs=67)

    moved = tester.video.rename(tester.video.with_name("moved.mp4"))
    verdicts.setCurrentItem(turn)
    QTest.keyClick(verdicts, Qt.Key.Key_Return)
    tester.give_path(moved)
    tester.wait_until(lambda: tester.panel.viewer and tester.panel.viewer.player.pictures)
    viewer = tester.panel.viewer
    assert to_ms(viewer.player.time) == pytest.approx(viewer.compared.phases[2].expected_ms, abs=1)
    in_step, adrift = (unlikeness_at(tester, viewer, phase) for phase in ("flop", "turn"))
    tester.click(tester.named("Take Out the Drift", viewer))
    assert max(in_step, unlikeness_at(tester, viewer, "turn")) < adrift
    tester.click(tester.named("Wipe", viewer))
    assert len({place.toRect().center().x() // 4 for place in viewer.canvas.places().values()}) == 1
    viewer.close()

    tester.keys("F6")
    reference = tester.bench.review.watch.references[tester.ref_id]
    tester.bench.review.choose(reference.state, reference)
    details = tester.show_panel("Details")
    tester.wait_until(lambda: "a&b build.mp4" in said(details))
    assert len(kept(tester)) == 1


def test_a_cancel_or_a_bad_file_keeps_nothing(tester):
    tester.click("Compare a Video")
    tester.give_path(tester.video)
    tester.wait_until(lambda: tester.bench.captures.waiting)
    tester.click(tester.named("Cancel", tester.panel))
    tester.wait_until(lambda: not tester.bench.captures.waiting)
    tester.video.write_text("not a video")
    tester.click("Compare a Video")
    tester.give_path(tester.video)
    tester.wait_until(lambda: "is not an MP4" in said(tester.panel))
    assert kept(tester) == []
