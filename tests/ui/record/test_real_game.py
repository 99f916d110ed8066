import json
import shutil
import socket

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QGuiApplication

from studio.project.edits import edited
from studio.project.scenario import Scenario
from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from tests.books import bonus, read_rounds
from tests.studio.game_server.serving import GAME, UNIT, Client, chromium, endless_search, small_maths
from tests.ui.live.linking import meanwhile
from tests.ui.panels.test_rounds import browse, click_row


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(url.toString())


@pytest.fixture
def opened(themed_app, monkeypatch):
    """The links that the window hands to the system's browser."""
    monkeypatch.setattr("studio.game_server.server.USUAL_PORTS", [0])
    QDesktopServices.setUrlHandler("http", browser := Browser(), "open")
    yield browser.opened
    QDesktopServices.unsetUrlHandler("http")


def dock_of(studio):
    studio.transport.pause()
    studio.keys("F7")
    return studio.show_panel("Real Game")


def started(studio, opened):
    studio.click("Play in the Real Game")
    studio.give_path(GAME)
    studio.wait_until(lambda: opened)
    return Client(opened[-1])


def test_the_next_spin_in_the_browser_is_the_round_clicked_in_the_window(open_studio, opened, tmp_path):
    panel = dock_of(studio := open_studio("slot"))
    studio.bench.programme.play_scenario("big-win")
    assert panel.why_none.text().startswith("big-win: no book is known")
    server = started(studio, opened)
    with chromium() as page:

        def seen(action, *arguments):
            return meanwhile(studio, action, *arguments)

        assert seen(page.visit, opened[0])["balance"] == "1000.00"
        assert seen(page.press, "spin", "failed")["error"] == "ERR_GEN"
        rounds = browse(studio, small_maths(tmp_path / "maths") / "index.json")
        click_row(rounds, 1)
        assert panel.next_spin.text() == "base 2, pays 12.5×"
        assert seen(page.press, "spin")["win"] == "13.75"
        assert studio.named("The game's balance").text() == "1012.65"

        click_row(rounds, 2)
        studio.type_into("The game's balance", "50")
        studio.choose("How it fails", "Answer lost")
        assert "fetch" in seen(page.press, "spin", "failed")["error"]
        assert studio.named("How it fails").currentText() == "No fault"
        assert panel.active.text() == "3.08 is due at the round's end."

        studio.click("Stop")
        studio.wait_until(lambda: not is_listening(server.port))
        studio.click("Play in the Real Game")
        studio.wait_until(lambda: len(opened) == 2)
        assert seen(page.visit, opened[1], "event-0")["balance"] == "48.90"
        studio.click("Reset the balance")
        assert not panel.active.isVisible() and seen(page.reload)["balance"] == "1000.00"

        click_row(rounds, 1)
        studio.click("Open Its Replay")
        studio.click("Copy the Link")
        assert QGuiApplication.clipboard().text() == opened[2]
        assert seen(page.visit, opened[2])["win"] == "12.50"

    assert meanwhile(studio, Client(opened[1]).replay, "BONUS", 4)["state"] == bonus(4)["events"]
    studio.click("Save the calls")
    studio.give_path(log := tmp_path / "calls.jsonl")
    studio.wait_until(log.exists)
    calls = [json.loads(line) for line in log.read_text().splitlines()]
    assert [(each["call"], each["status"]) for each in calls[:5]] == [
        ("authenticate", 200),
        ("play", 500),
        ("play", 200),
        ("end-round", 200),
        ("play", None),
    ]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def with_scenario(root, result):
    create_project(root, "slot")
    project = load_project(root)
    save_project(edited(project, {("scenarios", "kept"): Scenario(round=result)}), root, project)
    return root, load_project(root)


def test_a_saved_scenarios_book_is_found_and_the_folders_are_remembered(
    open_studio, opened, tmp_path, monkeypatch
):
    maths = small_maths(tmp_path / "maths")
    kept = with_scenario(tmp_path / "kept", read_rounds(maths, "bonus")[0])
    panel = dock_of(studio := open_studio("slot"))
    studio.document.open(*kept)
    studio.bench.programme.play_scenario("kept")
    server = started(studio, opened)
    studio.click("Find Its Book")
    studio.give_path(maths / "books_base.jsonl.zst")
    studio.wait_until(lambda: panel.game.next_spin.books)
    assert meanwhile(studio, server.whole_round)["state"] == bonus(3)["events"]
    assert panel.next_spin.text() == "bonus 3, pays 2.8×"

    with monkeypatch.context() as patch:
        patch.setattr("ui.record.real_game.searching.work", endless_search)
        studio.bench.programme.play_scenario("no-win")
        studio.wait_until(lambda: panel.game.next_spin.searches.part_done == 0.5)
    assert studio.named("Books searched").value() == 50
    studio.click("Cancel the search")
    assert "stopped before its end" in meanwhile(studio, lambda: server.play(status=500))["message"]

    studio.document.open(*with_scenario(tmp_path / "other", read_rounds(maths)[0]))
    studio.wait_until(lambda: not is_listening(server.port))
    assert (panel.build_name.text(), panel.calls.log.rowCount()) == ("No build is chosen", 0)

    studio.document.open(*kept)
    studio.bench.programme.play_scenario("kept")
    studio.click("Play in the Real Game")
    studio.wait_until(lambda: len(opened) == 2 and panel.next_spin.text() == "bonus 3, pays 2.8×")
    assert meanwhile(studio, lambda: Client(opened[1]).balance) == 1000 * UNIT


def test_play_by_hand_is_followed_and_a_build_that_has_gone_is_named(open_studio, opened, tmp_path):
    panel = dock_of(studio := open_studio(rounds=small_maths(tmp_path / "maths")))
    assert panel.why_none.text().startswith("No round is chosen")
    studio.keys("D")
    studio.wait_until(panel.next_spin.isVisible)
    assert panel.next_spin.text().startswith(f"base {studio.bench.programme.last_played().round.id},")

    panel.game.choose_build(build := shutil.copytree(GAME, tmp_path / "build"))
    (build / "index.html").unlink()
    studio.click("Play in the Real Game")
    studio.wait_until(panel.problem.isVisible)
    assert "has no index.html" in panel.problem.text() and not opened
