"""Remakes the manual's pictures of the window, by following its pages. Look at each one afterwards.

Only naming the file runs it: `pytest tests/ui/screenshots.py`, with `-k` for one page's.
"""

import math
import re
from types import SimpleNamespace

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from studio.base.time import MS
from tests.books import write_lines
from tests.manual import ROOT
from tests.outside import shared
from tests.samples import winstage
from tests.ui.driver import LEFT, pixels_of
from tests.ui.game.test_slot_play import force
from tests.ui.live.linking import turned_on
from tests.ui.panels.assets.test_assets import accept, dropped
from tests.ui.panels.clips.hands import Animator
from tests.ui.panels.clips.test_a_whole_big_win import build
from tests.ui.panels.flow import features, own_rounds
from tests.ui.panels.flow.hands import Builder
from tests.ui.panels.preset_hands import double_click
from tests.ui.panels.test_rounds import browse, click_row
from tests.ui.record.test_audit_dock import audit, finished, turn_to
from tests.ui.record.test_real_game import opened, started  # noqa: F401
from tests.ui.record.test_record import mark, play_on
from tests.ui.review.reviewing import count_versions, go_to, said, shown, sign, wait_for_picture
from ui.handoff.pack_dialog import PackDialog
from ui.review.candidate_dialog import CandidateDialog

IMAGES = ROOT / "docs/images"
SETTLING_MS = 1500


@pytest.fixture
def slot(open_studio, monkeypatch):
    monkeypatch.setattr("tests.ui.driver.PATIENCE_MS", 200_000)  # A slot's approvals are slow to check.
    return open_studio("slot")


def picture(studio, widget=None):
    """The window's leaves out its status bar, whose words depend on the machine."""
    studio.qtbot.wait(SETTLING_MS)
    pixels = pixels_of(widget or studio.window)
    return Image.fromarray(pixels[: None if widget else studio.window.statusBar().y()].astype("uint8"))


def save(studio, name, widget=None):
    picture(studio, widget).save(IMAGES / name, quality=88, optimize=True)


def test_window(studio):
    studio.bench.selection.select_layer("coin_spill")
    studio.pause_at("win", 3600)
    save(studio, "window.jpg")


def test_artist(slot):
    slot.choose("Scenario", "big-win")
    slot.pause_at("big_win", 2500)
    dialog = dropped(slot, IMAGES / "silver_64x64.png")
    slot.named("For particles").click()
    dialog.resize(dialog.width(), 320)
    save(slot, "artist-import.png", dialog)
    accept(slot)
    double_click(slot.show_panel("Presets"), "library/fountain")
    slot.pause_at("big_win", 2500)
    slot.window.stage.setFocus()
    slot.keys("P")
    slot.pause_at("big_win", 2500)
    save(slot, "artist-tune.jpg")
    slot.keys("Ctrl+R")
    save(slot, "artist-capture.png", dialog := slot.dialog(CandidateDialog))
    dialog.reject()


def test_producer(slot, tmp_path, monkeypatch):
    monkeypatch.setattr("ui.review.reviewer.USER_FOLDERS", SimpleNamespace(user_config_path=tmp_path))
    slot.transport.pause()
    options = ["--scenario", "big-win", "--phase", "big_win", "--to", "3000", "--size", "640x360"]
    ref_id = winstage("ref", "add", slot.document.root, *options, "--fps", "10").stdout.split()[-1]
    go_to(slot, "Review")
    slot.click(shown(slot, ref_id))
    wait_for_picture(slot)
    slot.keys("End", *["Left"] * 4, "Shift+W")
    place = (canvas := slot.named("Picture")).places()[0]
    across, down = place.width() / 6, place.height() / 9
    middle = place.center().toPoint() + QPoint(0, round(3 * down))
    ring = [
        middle + QPoint(round(across * math.cos(n / 5)), round(down * math.sin(n / 5))) for n in range(33)
    ]
    QTest.mousePress(canvas, LEFT, pos=ring[0])
    for point in ring:
        QTest.mouseMove(canvas, point)
    QTest.mouseRelease(canvas, LEFT, pos=ring[-1])
    slot.type_into("Note", words := "Too many coins: they hide the WIN meter")
    (asking := slot.dialog(QInputDialog)).setTextValue("Producer")
    asking.accept()
    shown(slot, f"Note: {words}")
    save(slot, "producer-note.jpg")

    slot.click("Request Changes")
    sign(slot)
    slot.wait_until(lambda: "CHANGES REQUESTED" in said(slot.window.docks["Queue"]))
    slot.click(shown(slot, "Open in Tune"))
    slot.type_into("quantity", "1")
    slot.click("Capture Again")
    slot.wait_until(lambda: count_versions(slot) == 2 and not slot.bench.review.capturing)
    go_to(slot, "Review")
    slot.click(shown(slot, f"Note: {words}"))
    wait_for_picture(slot, captures=2)
    slot.wait_until(lambda: "quantity" in said(slot.window.centralWidget()))
    save(slot, "producer-versions.jpg", slot.window.centralWidget())

    slot.click("Approve")
    sign(slot)
    slot.wait_until(lambda: "APPROVED" in said(slot.window.centralWidget()))
    slot.window.commands["export_pack"].trigger()
    save(slot, "producer-pack.png", dialog := slot.dialog(PackDialog))
    dialog.reject()


def test_record(slot):
    slot.keys("F7", "End")
    force(slot, "A win of an exact amount", "20")
    play_on(slot)
    slot.pause_at("big_win", 2800)
    mark(slot, "Coins cover the balance")
    save(slot, "tester-record.jpg")


def test_real_game(slot, opened):  # noqa: F811
    slot.keys("F7")
    slot.show_panel("Real Game")
    click_row(browse(slot, shared("rounds/slot/lines/index.json")), 6)
    slot.pause_at("line_win", 400)
    started(slot, opened)
    save(slot, "real-game.jpg")


def test_compare(slot, tmp_path):
    slot.transport.pause()
    options = [slot.document.root, "--scenario", "no-win", "--size", "640x360", "--fps", "30"]
    winstage("ref", "add", *options)
    winstage("capture", *options, "--answer-delay", "1000", "-o", tmp_path / "build.mp4")
    slot.keys("F7")
    panel = slot.show_panel("Compare")
    slot.wait_until(lambda: panel.reference)
    slot.click("Compare a Video")
    slot.give_path(tmp_path / "build.mp4")
    slot.wait_until(lambda: "DIFFERS" in said(panel))
    save(slot, "tester-compare.png", panel)


def test_audit(slot):
    slot.transport.pause()
    finished(slot, panel := audit(slot, shared("rounds/slot/lines/index.json")))
    slot.choose("Market to audit against", "Great Britain")
    slot.click(slot.named("Audit", panel))
    finished(slot, panel)
    save(slot, "tester-audit.png", panel)
    gap = 8
    pages = Image.new("RGB", (3 * (panel.width() + gap) - gap, panel.height()))
    for page in range(3):
        turn_to(slot, page)
        pages.paste(picture(slot, panel), (page * (panel.width() + gap), 0))
    pages.save(IMAGES / "audit.png", optimize=True)


def test_market(slot):
    slot.choose("Scenario", "small-return")
    slot.turn_to("Market")
    slot.choose("Market", "Great Britain")
    slot.wait_until(lambda: slot.project.settings.market)
    slot.pause_at("returned", 600)
    save(slot, "markets.jpg")


def test_big_win(slot):
    build(animator := Animator(slot), slot)
    slot.keys("Shift+I")
    animator.select("title")
    slot.transport.pause()
    count = slot.timeline.find_phase("big_win")
    slot.transport.seek((count.start + count.end) // 2 + 600 * MS)
    save(slot, "animate.jpg")


def test_own_feature(open_studio, tmp_path):
    studio = open_studio(rounds=write_lines(tmp_path / "rounds.jsonl", own_rounds.PICKS))
    features.pick_bonus(Builder(studio))
    studio.transport.pause()
    studio.transport.seek(studio.timeline.find_phase("pick_bonus").end - 1300 * MS)
    save(studio, "flow.jpg")


def test_live_link(slot):
    dialog = turned_on(slot)
    dialog.line.setPlainText(re.sub(r"(:\d+/)[\w-]+", r"\1YOUR-TOKEN", dialog.line.toPlainText()))
    save(slot, "developer-live-link.png", dialog)
