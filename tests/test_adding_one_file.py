"""A round reader and a check are each one new file, which nothing has to list."""

import json
import subprocess
import sys

from tests.books import write_lines
from tests.samples import sample_root

READER = """
from studio.base.model import validate
from studio.base.model import Foreign
from studio.rounds.reader import Reader
from studio.rounds.slot import SlotRound


class _Ticket(Foreign):
    ticket: str
    stake: int
    won: int
    reels: list[list[str]]


def _read(data):
    it = validate(_Ticket, data)
    spin = {"board": it.reels, "win": it.won, "total": it.won}
    amounts = {"bet": it.stake, "cost": it.stake, "payout": it.won}
    return validate(SlotRound, {"id": it.ticket, "spin": spin, **amounts})


READER = Reader("an Acme ticket", lambda keys: "ticket" in keys, _read, id_key="ticket")
"""
CHECK = """
from studio.checks.rule import fault, rule


@rule("short-code", "codes are short", reads=("settings",))
def short_code(project, media):
    yield fault(("settings", "game_code"), f"{project.settings.game_code} is short.")
"""


def with_file(folder, package, source, *arguments):
    """Runs the command line as if the file lay in the package, without writing into the checkout."""
    (folder / "added.py").write_text(source)
    start = f"import {package} as p; p.__path__.append({str(folder)!r}); from ui.cli.main import main; main()"
    command = [sys.executable, "-c", start, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)


def test_a_reader_is_one_file_even_if_its_keys_mean_other_things_in_a_book(tmp_path):
    ticket = {"ticket": 7, "stake": 100, "won": 250, "reels": [["H1", "L1"], ["H1", "L2"], ["H1", "L3"]]}
    others = ticket | {"ticket": 8, "events": "none"}, ticket | {"ticket": 9, "won": "all"}, {"a": 1}
    rounds = write_lines(tmp_path / "tickets.jsonl", ticket, *others)
    done = with_file(
        tmp_path, "studio.rounds.readers", READER, "trace", sample_root("slot"), "--rounds", rounds
    )
    traces = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["round"], each["final"]["win"]) for each in traces] == [("7", 250), ("8", 250)]
    assert traces[0]["final"]["board"] == ticket["reels"]
    assert "line 3: won: should be a valid integer" in done.stderr
    assert "line 4: is not a Stake Engine book, an Acme ticket, a Hedge'Em record or" in done.stderr


def test_a_check_is_one_file(tmp_path):
    done = with_file(tmp_path, "studio.checks.rules", CHECK, "check", sample_root(), "--skip-flashing")
    assert "error: winstage.json: game_code: HEDGE is short. [short-code]" in done.stdout
    assert done.returncode == 1
