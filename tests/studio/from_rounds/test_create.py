import json
import re
import tracemalloc

import pytest

from studio.base.errors import InputError
from studio.checks.registry import RULES
from studio.from_rounds import pool_files
from studio.from_rounds.create import create_from_rounds
from studio.play.played_scenarios import scenario_timelines
from studio.project.changes.modules import take_module
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.module_library import read_module, shipped_folder
from studio.project.storage import load_project
from studio.project.stored import read_stored
from tests.books import PLAIN, bonus, book, event, publish, reveal, simple, write_lines
from tests.hedgeem import record
from tests.outside import shared
from tests.samples import sample

BACCARAT = [
    {"id": n, "cost": 500, "payout": payout, "winner": winner, "shoe": f"s{n}", "player": ["Ks", "9h"]}
    for n, (winner, payout) in enumerate([("player", 1000), ("banker", 0), ("tie", 9000)] * 5)
]


def made(tmp_path, rounds):
    create_from_rounds(root := tmp_path / "lucky-7", rounds)
    return load_project(root), Media(root, load_project(root).assets.assets)


def errors(project, media, but=""):
    found = (finding for rule in RULES.values() if rule.key != but for finding in rule.run(project, media))
    return [finding.message for finding in found if finding.severity == "error"]


def assert_nothing_of_a_sample(project, media):
    written = "".join(path.read_text() for path in media.root.rglob("*.json"))
    for template in ("slot", "cards"):
        theirs = sample(template)
        prose = [
            text for block in theirs.animations.phases.values() for text in (block.trigger, block.comment)
        ]
        words = [theirs.settings.name, theirs.settings.game_code, theirs.document.sources, *prose]
        assert [each for each in words if each and each in written] == []
    stored = read_stored(media.root)
    assert not (stored.gaps or stored.broken)
    assert project.used_assets().keys() == project.assets.assets.keys()


def test_it_fits_the_grid_symbols_modules_and_modes_of_a_published_folder(tmp_path):
    base = [simple(0), simple(1, 40), simple(2, 2000), bonus(3)]
    project, media = made(tmp_path, publish(tmp_path / "maths", base=(1, base), buy=(80, [bonus(0)])))
    assert (project.settings.name, project.settings.game_code) == ("Lucky 7", "LUCKY7")
    assert (project.reels.grid.reels, project.reels.grid.rows) == (3, 2)
    assert project.flow.modules == ("free_spins",)
    assert (project.reels.anticipation.required, project.reels.anticipation.required_in_free_spins) == (3, 0)
    assert {*media.sheet("symbols").frames} == {"H1", "L1", "L2", "L3", "S"}
    assert {name: (each.round.id, each.round.cost) for name, each in project.scenarios.items()} == {
        "no-win": ("0", 100),
        "win": ("1", 100),
        "big-win": ("2", 100),
        "free-spins": ("3", 100),
        "buy-mode": ("0", 8000),
    }
    assert not re.search("hold_(intro|lock)|cascade_", (media.root / "timing.json").read_text())
    assert errors(project, media) == []
    assert_nothing_of_a_sample(project, media)
    later = edited(project, take_module(project, media.root, read_module(shipped_folder() / "hold_and_win")))
    assert "hold_intro" in later.vocabulary.phases


def test_rounds_without_reels_get_a_plain_flow_and_a_scenario_for_each_outcome(tmp_path):
    project, media = made(tmp_path, write_lines(tmp_path / "baccarat.jsonl", *BACCARAT))
    assert {*project.scenarios} == {
        "no-win",
        "win",
        "big-win",
        "winner-player",
        "winner-banker",
        "winner-tie",
    }
    shown = {
        name: [phase.name for phase in timeline.phases if phase.end > timeline.wagers[0]][:-1]
        for name, timeline in scenario_timelines(project).items()
    }
    assert (shown["no-win"], shown["win"]) == (["wager", "no_win"], ["wager", "total_win"])
    assert shown["big-win"] == ["wager", "big_win_handover", "big_win", "big_win_hold"]
    files = [path for path in media.root.rglob("*.json") if path.parent.name not in ("art", "scenarios")]
    assert [path.name for path in files if re.search(r"\b(reels?|spins?)\b", path.read_text(), re.I)] == []
    assert errors(project, media) == []
    assert_nothing_of_a_sample(project, media)


def test_card_records_get_the_table_and_bets_that_win_and_lose(tmp_path):
    project, media = made(tmp_path, write_lines(tmp_path / "games.jsonl", record()))
    assert [project.scenarios[name].bets[0].hand for name in ("win", "no-win")] == [1, 0]
    assert errors(project, media) == []
    assert_nothing_of_a_sample(project, media)


def test_what_it_lacks_later_is_not_filled_in_from_a_sample(tmp_path):
    _, media = made(tmp_path, write_lines(tmp_path / "books.jsonl", simple(0)))
    (media.root / "clips/title.json").unlink()
    assert "title" not in read_stored(media.root).project.clips


def test_one_rare_symbol_or_event_among_thousands_is_found_in_flat_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_files, "KEPT_OF_A_MODE", 20)
    rare = [
        book(reveal(("L1 GEM L2 L1", *PLAIN[1:])), payout=0, book_id="a"),
        book(reveal(), event("pickBonus", prize=1), payout=0, book_id="b"),
    ]
    peaks = []

    def note_peak(part):
        if 0.9 < part < 1:
            peaks.append(tracemalloc.get_traced_memory()[0])

    for count in (4000, 16000):
        rounds = write_lines(tmp_path / f"{count}.jsonl", *map(simple, range(count)), *rare)
        sample("slot")
        tracemalloc.start()
        create_from_rounds(root := tmp_path / f"game{count}", rounds, note_peak)
        tracemalloc.stop()
    assert peaks[-1] < peaks[0] + 1_000_000
    project = load_project(root)
    assert "GEM" in Media(root, project.assets.assets).sheet("symbols").frames
    assert project.scenarios["pick-bonus"].round.id == "b"


def test_broken_rounds_are_named_and_odd_names_stay_out_of_paths(tmp_path):
    odd = book(reveal(("L1 ../<b> L2 L1", *PLAIN[1:])), event("../../up"), payout=0, book_id="../x")
    folder = publish(tmp_path / "maths", base=(1, [simple(0), "{oops", odd]), other=(2, [simple(0)]))
    index = json.loads((folder / "index.json").read_text())
    index["modes"][1]["name"] = "../CON"
    (folder / "index.json").write_text(json.dumps(index))
    result = create_from_rounds(root := tmp_path / "game", folder)
    assert re.match("Left out 1 broken round.*books_base.jsonl.zst.*line 2", result.warning)
    assert {*load_project(root).scenarios} == {"no-win", "up", "other-mode"}
    assert {path.name for path in tmp_path.iterdir()} == {"maths", "game"}


@pytest.mark.parametrize(
    ("text", "cause"), [("", "holds no rounds"), ('{"a": 1}', "line 1"), ('{"id": 1, "payout": 2}', "cost")]
)
def test_a_file_with_no_usable_round_leaves_nothing(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"bad.jsonl.*{cause}"):
        create_from_rounds(tmp_path / "game", write_lines(tmp_path / "bad.jsonl", text))
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize(
    ("rounds", "grid", "modules", "required"),
    [
        ("cluster", (7, 7), {"free_spins", "cascade"}, (4, 3)),
        ("lines_unpadded", (5, 3), {"free_spins"}, (3, 2)),
        ("expwilds", (5, 5), {"free_spins", "expanding_wild", "hold_and_win"}, (3, 0)),
        ("own_events/books_base.jsonl", (5, 3), set(), None),
    ],
)
def test_real_books(tmp_path, rounds, grid, modules, required):
    """The figures are those that the books' makers give."""
    project, media = made(tmp_path, shared(f"rounds/slot/{rounds}"))
    reels, rule = project.reels, project.reels.anticipation
    assert ((reels.grid.reels, reels.grid.rows), {*project.modules}) == (grid, modules)
    assert ((rule.required, rule.required_in_free_spins) if rule.enabled else None) == required
    assert errors(project, media, but="recovery") == []  # It takes long over real bonuses.
    assert_nothing_of_a_sample(project, media)
