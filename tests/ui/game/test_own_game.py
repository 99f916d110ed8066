from threading import Event

from PySide6.QtWidgets import QMessageBox, QProgressBar, QProgressDialog, QPushButton

from studio.from_rounds.create import create_from_rounds
from studio.project.storage import load_project
from tests.books import bonus, publish, simple, write_lines
from tests.ui.game.test_slot_play import force, go_to_the_present, reply
from ui.window import from_rounds


def new_from(studio, rounds, root):
    studio.window.commands["new_from_rounds"].trigger()
    studio.give_path(rounds)
    studio.give_path(root)


def test_a_project_is_made_from_rounds_and_deals_them_in_the_chosen_mode(studio, tmp_path):
    maths = publish(tmp_path / "maths", base=(1, [simple(0, 150)]), buy=(80, [bonus(0)]))
    new_from(studio, maths / "index.json", tmp_path / "gems")
    studio.wait_until(lambda: studio.project.settings.name == "Gems")
    assert "3×2 reels" in studio.window.status.notice.text()
    studio.keys("Ctrl+H", "End", "]", "D")
    assert go_to_the_present(studio) == (200, 300, 100_100)
    studio.choose("Scenario", "By hand: buy ×80")
    studio.keys("D")
    assert go_to_the_present(studio) == (16_000, 560, 84_660)


def test_a_game_without_reels_says_nothing_of_slots(studio, tmp_path):
    rounds = write_lines(
        tmp_path / "flips.jsonl", *({"id": n, "cost": 100, "payout": 200 * n} for n in (0, 1))
    )
    new_from(studio, rounds, tmp_path / "flip")
    studio.wait_until(lambda: studio.project.settings.name == "Flip")
    assert studio.window.commands["deal"].iconText() == "Play"
    force(studio, "A small win")
    assert "next Play" in studio.window.status.notice.text()
    studio.keys("End", "D")
    assert go_to_the_present(studio) == (100, 200, 100_100)
    studio.bench.panel_wanted.emit("Rounds")
    studio.show_panel("Rounds").open(rounds)
    studio.wait_until(lambda: studio.show_panel("Rounds").source.all_read)
    assert studio.named("Feature").findText("Free spins") < 0


def test_cancel_stops_the_reading_and_leaves_nothing(studio, tmp_path, monkeypatch):
    ended = Event()

    def never_ending(root, rounds, progress):
        def hold(_part):
            while not ended.wait(0.01):
                progress(0.5)

        try:
            return create_from_rounds(root, rounds, hold)
        finally:
            ended.set()

    monkeypatch.setattr(from_rounds, "create_from_rounds", never_ending)
    new_from(studio, write_lines(tmp_path / "books.jsonl", simple(0)), tmp_path / "gems")
    dialog = studio.dialog(QProgressDialog)
    studio.wait_until(lambda: dialog.findChild(QProgressBar).value() == 500)
    studio.click(dialog.findChild(QPushButton))
    studio.wait_until(ended.is_set)
    assert not (tmp_path / "gems").exists()


def test_scenarios_are_renamed_replaced_and_deleted_and_each_is_undone(studio):
    commands, programme, before = studio.window.commands, studio.bench.programme, studio.project
    studio.choose("Scenario", "tie")
    studio.pause_at("flop", 50)
    time = studio.transport.time
    commands["rename_scenario"].trigger()
    reply(studio, "win")
    assert "already" in reply(studio, "split pot")
    studio.wait_until(lambda: studio.named("Scenario").currentText() == "split-pot")
    assert studio.transport.time == time

    commands["replace_scenario"].trigger()
    reply(studio, "no-win")
    studio.wait_until(lambda: studio.project.scenarios["no-win"].round == before.scenarios["tie"].round)
    commands["save_round"].trigger()
    reply(studio, "win")
    studio.click(next(each for each in studio.dialog(QMessageBox).buttons() if each.text() == "Replace"))
    studio.wait_until(lambda: studio.project.scenarios["win"].round == before.scenarios["tie"].round)

    commands["delete_scenario"].trigger()
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: not studio.document.modified)
    assert {*load_project(studio.document.root).scenarios} == {"win", "no-win", "small-return"}
    studio.keys("Ctrl+Z")
    studio.choose("Scenario", "split-pot")
    studio.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (studio.project.scenarios, programme.scenario) == (before.scenarios, "tie")
    studio.keys("Ctrl+H")
    assert not (commands["rename_scenario"].isEnabled() or commands["delete_scenario"].isEnabled())
