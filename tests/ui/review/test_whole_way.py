"""An artist and a producer take one effect from tuning to hand-off, in the real window."""

import json

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from studio.base.time import MS
from studio.project.edits import value_at
from studio.references.store import load_reference
from tests.ui.driver import LEFT, pixels_of
from tests.ui.review.reviewing import (
    GRAVITY,
    WIN,
    capture,
    go_to,
    loop_the_coins,
    said,
    shown,
    sign,
    wait_for_picture,
)
from ui.handoff.pack_dialog import PackDialog

NOTE = "Too <b>floaty</b> here"


def test_from_tuning_to_hand_off(studio, tmp_path):
    tune_and_capture(studio)
    moment = studio.transport.loop_in + 600 * MS
    note_and_request_changes(studio)
    retune_from_the_note(studio, moment)
    compare(studio)
    approve(studio)
    pack = export(studio, tmp_path / "pack")
    (packed,) = pack["references"]
    assert (packed["id"], packed["version"], packed["approved_by"]) == (WIN, 2, "Producer")
    approved = studio.document.root / recorded(studio).approved.file
    assert (tmp_path / "pack" / packed["link"]).read_bytes() == approved.read_bytes()

    go_stale_and_restore(studio)
    pack = export(studio, tmp_path / "second pack")
    assert [each["version"] for each in pack["references"]] == [2]
    preset = json.loads((tmp_path / "second pack/presets/coin_spill.json").read_text("utf-8"))
    assert (preset["config"]["gravityY"], value_at(studio.project, GRAVITY)) == (900, 420)


def export(studio, folder):
    studio.window.commands["export_pack"].trigger()
    studio.click(studio.dialog(PackDialog).export)
    studio.give_path(folder)
    studio.reply("Ok")
    return json.loads((folder / "manifest.json").read_text("utf-8"))


def recorded(studio):
    return load_reference(studio.document.root, WIN)


def tune_and_capture(studio):
    studio.bench.selection.select_layer("coin_spill")
    studio.type_into("gravityY", "250")
    studio.type_into("Seed", "7")
    studio.window.stage.setFocus()
    studio.keys("F")
    loop_the_coins(studio)
    capture(studio)
    assert (recorded(studio).status, recorded(studio).version().captured.frames) == ("candidate", 10)


def note_and_request_changes(studio):
    player, transport = studio.bench.review.player, studio.transport
    studio.keys("F", "N", "Ctrl+2", "Space")  # The artist moves on to other things.
    go_to(studio, "Review")
    assert not transport.playing
    assert not studio.window.transport_bar.bar.isVisible()
    studio.click(shown(studio, WIN))
    wait_for_picture(studio)
    stage = transport.time, studio.bench.programme.seed
    studio.keys("Space")
    studio.wait_until(lambda: player.pictured_frame > 1)
    studio.keys("K", "Home", *["Right"] * 7, "Left", "N")
    assert studio.named("Frame").text() == "Frame 7 of 10"
    assert (transport.time, studio.bench.programme.seed) == stage

    studio.keys("Shift+W")
    canvas = studio.named("Picture")
    place = canvas.places()[0]
    studio.drag(canvas, round(place.width() / 4), start=place.center().toPoint())
    studio.type_into("Note", NOTE)
    asking = studio.dialog(QInputDialog)
    asking.setTextValue("Producer")
    asking.accept()
    card = shown(studio, f"Note: {NOTE}")
    (note,) = recorded(studio).notes
    assert (note.by, note.frame, note.last_frame) == ("Producer", 6, None)
    line = note.strokes[0].points
    assert np.allclose([line[0], line[-1]], [(0.5, 0.5), (0.75, 0.5)], atol=0.01)

    def red_on_the_line():
        wait_for_picture(studio)
        point = place.center().toPoint() + QPoint(40, 0)
        return tuple(pixels_of(canvas)[point.y(), point.x()]) == (255, 77, 77)

    studio.keys("Home")
    assert not red_on_the_line()
    studio.click(card)
    assert player.frame == 6
    assert red_on_the_line()
    studio.keys("End")
    bar = studio.named("Scrub bar")
    QTest.mouseClick(bar, LEFT, pos=QPoint(round(bar.x_of(6)), 7))
    assert player.frame == 6

    studio.click("Request Changes")
    sign(studio, comment="Heavier")
    studio.wait_until(lambda: "CHANGES REQUESTED" in said(studio.window.docks["Queue"]))
    assert [(each.by, each.comment) for each in recorded(studio).decisions] == [("Producer", "Heavier")]


def retune_from_the_note(studio, moment):
    studio.click(shown(studio, "Open in Tune"))
    assert studio.window.workspaces.current == "Tune"
    assert studio.timeline.take == recorded(studio).recipe.replay.take_in(studio.project)
    take = studio.timeline.take
    assert (take.seed, take.orientation, take.switches.fast) == (7, "landscape", True)
    assert (studio.transport.time, studio.transport.playing) == (moment, False)
    assert NOTE in studio.named("Note from review").text()
    assert studio.window.review.live_note.isVisible()
    studio.type_into("gravityY", "900")
    studio.click("Capture Again")
    studio.wait_until(lambda: len(recorded(studio).versions) == 2 and not studio.bench.review.capturing)


def compare(studio):
    go_to(studio, "Review")
    wait_for_picture(studio, captures=2)
    studio.wait_until(lambda: "gravityY 250 → 900" in said(studio.window.centralWidget()))
    studio.keys("End")
    wait_for_picture(studio, captures=2)
    canvas = studio.named("Picture")
    assert not canvas.places()[0].intersects(canvas.places()[1])

    def picture(key):
        studio.keys(key)
        place = next(iter(canvas.places().values())).toRect().adjusted(2, 2, -2, -2)
        return pixels_of(canvas)[place.top() : place.bottom(), place.left() : place.right()]

    new, old, new_again, wipe, difference = map(picture, ("Alt+1", "V", "V", "Alt+3", "Alt+4"))
    assert np.abs(new - old).max() > 100
    assert (new == new_again).all()
    half = new.shape[1] // 2
    for part, seen, hidden in ((np.s_[:, : half - 9], new, old), (np.s_[:, half + 9 :], old, new)):
        assert np.abs(wipe - seen)[part].max() <= 8 < np.abs(wipe - hidden)[part].max()
    assert np.abs(difference - np.abs(new - old)).max() <= 8


def approve(studio):
    studio.click("Approve")
    assert "1 note still open" in sign(studio)
    studio.click(shown(studio, "Resolve"))
    shown(studio, "Reopen")
    studio.wait_until(lambda: recorded(studio).status == "approved")
    assert (recorded(studio).approved.number, recorded(studio).open_notes) == (2, [])
    details, history = (
        studio.show_panel("Details"),
        ("APPROVED", "CHANGES REQUESTED", "Heavier", "v2 captured"),
    )
    studio.wait_until(lambda: all(each in said(details) for each in history))


def go_stale_and_restore(studio):
    def wait_for_stale(stale):
        places = studio.window.centralWidget(), studio.window.docks["Queue"]
        studio.wait_until(lambda: all(("gravityY 900 → 420" in said(each)) == stale for each in places))
        assert ("STALE" in said(places[0])) == stale
        assert "APPROVED" in said(places[0])

    go_to(studio, "Tune")
    studio.type_into("gravityY", "420")
    go_to(studio, "Review")
    wait_for_stale(True)
    studio.click("Restore")
    wait_for_stale(False)
    assert value_at(studio.project, GRAVITY) == 900
    studio.keys("Ctrl+Z")
    wait_for_stale(True)
