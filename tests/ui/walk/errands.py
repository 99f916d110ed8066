"""Work that takes too many right steps in a row for chance. The walk goes on among its results."""

import shutil

from PySide6.QtWidgets import QFileDialog

from tests import hedgeem, small_videos
from tests.books import write_lines
from tests.studio.game_server.serving import GAME, Client, small_maths
from tests.ui.live.linking import meanwhile, turned_on

ROUNDS = {"cards": "games.jsonl", "slot": "maths/index.json", "wheel": "wheel/rounds.jsonl"}


def lay_out_files(folder):
    shutil.copytree(GAME, folder / "build")
    small_maths(folder / "maths")
    write_lines(folder / ROUNDS["cards"], *(hedgeem.record(str(each), odds=each + 1.5) for each in range(9)))
    small_videos.make(folder / "screen.mp4")


def _give(walker, name):
    walker.answers.name_file(walker.studio.dialog(QFileDialog), path := walker.folder / "files" / name)
    return path


def _panel(walker, title):
    walker.window.workspaces.reveal(title)
    walker.settle()
    return walker.window.docks[title].widget()


def capture_a_frame(walker):
    walker.window.commands["capture_frame"].trigger()
    walker.studio.wait_until(_give(walker, f"frame-{walker.counts.total()}.png").exists)


def audit(walker):
    panel = _panel(walker, "Audit")
    panel.open(walker.folder / "files" / ROUNDS[walker.studio.project.settings.template])
    walker.studio.wait_until(lambda: panel.auditor.report)


def look_for_flashes(walker):
    panel = _panel(walker, "Flashes")
    walker.studio.click("A Video")
    _give(walker, "screen.mp4")
    walker.studio.wait_until(lambda: panel.inspection.report)


def compare(walker):
    """A reference with its own video."""
    panel = _panel(walker, "Compare")
    walker.studio.wait_until(lambda: panel.reference)
    walker.studio.click("Compare a Video")
    _give(walker, f"{walker.studio.project.settings.template}/references/{panel.reference.id}/v1.mp4")
    walker.studio.wait_until(lambda: panel.reference.comparisons)


def play_in_the_real_game(walker):
    studio, game, rounds = walker.studio, _panel(walker, "Real Game").game, _panel(walker, "Rounds")
    rounds.open(walker.folder / "files" / ROUNDS["slot"])
    studio.wait_until(lambda: rounds.source.all_read)
    rounds.view.selectRow(1)
    rounds.view.chosen.emit()
    game.choose_build(walker.folder / "files" / "build")
    studio.click("Play in the Real Game")
    studio.wait_until(lambda: game.link)
    meanwhile(studio, Client(game.link).whole_round)


def link_a_game(walker):
    """The link stays on, and is sent each edit of the walk."""
    turned_on(walker.studio).accept()
    address = walker.window.live.address
    game, path = Client(address.url), f"/{address.token}/show.json"
    walker.studio.wait_until(lambda: meanwhile(walker.studio, game.send, "GET", path)[0] == 200)


ERRANDS = {
    "cards": (capture_a_frame, compare, audit),
    "slot": (play_in_the_real_game, audit, link_a_game, compare),
    "wheel": (link_a_game, look_for_flashes, audit),
}
