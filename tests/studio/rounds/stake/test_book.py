import json

import pytest

from studio.base.errors import InputError
from studio.flow.hud import read_meters
from studio.flow.trace import trace
from studio.play.round_file import open_round_file
from studio.project.edits import edited
from studio.project.scenario import Scenario
from studio.rounds.summary import summarise
from tests.books import (
    at,
    bonus,
    book,
    event,
    line_win,
    paying,
    publish,
    read_rounds,
    reveal,
    simple,
    symbol,
    write_lines,
)
from tests.outside import shared
from tests.samples import played, sample

GAMES = ("cluster", "expwilds", "lines", "scatter", "ways")
PUBLISHED = [*((game, mode) for game in GAMES for mode in ("base", "bonus")), ("expwilds", "superspin")]


@pytest.fixture
def read(tmp_path):
    return lambda given: read_rounds(write_lines(tmp_path / "books.jsonl", given))[0]


def names(board):
    return [[each.name for each in reel] for reel in board]


def last_board(events):
    """Worked out from the raw events alone."""
    for each in events:
        if each["type"] == "reveal":
            board = [[cell["name"] for cell in reel] for reel in each["board"]]
        for wild in each.get("newWilds", []) + each.get("existingWilds", []):
            board[wild["reel"]] = ["W"] * len(board[wild["reel"]])
        for cell in each.get("explodingSymbols", []):
            board[cell["reel"]][cell["row"]] = None
        for reel, new in enumerate(each.get("newSymbols", [])):
            board[reel] = [cell["name"] for cell in new] + [name for name in board[reel] if name]
    return [reel[1:-1] for reel in board]


@pytest.mark.parametrize(("game", "mode"), PUBLISHED)
def test_every_real_book_plays_to_its_final_win(game, mode):
    folder, project = shared(f"rounds/slot/{game}"), sample("slot")
    (cost,) = [
        each["cost"]
        for each in json.loads((folder / "index.json").read_text())["modes"]
        if each["name"] == mode
    ]
    file = open_round_file(folder, project.settings, mode)
    entries = list(file.entries())
    assert len(entries) == 100
    for entry in entries:
        events, scenario = json.loads(entry.record.text)["events"], file.scenario(entry)
        payout, timeline = events[-1]["amount"], played(scenario, project)
        balance = project.settings.start_balance - 100 * cost + payout
        final = {"win": payout, "balance": balance, "wagers": 1, "board": last_board(events)}
        assert (trace(timeline, entry.id)["final"], timeline.notices) == (final, []), entry.id
        result = scenario.round
        assert (result.spin.win if result.spin else 0) + sum(each.win for each in result.features) == payout
        assert result.capped == (payout == (200_000 if mode == "superspin" else 500_000))
        assert file.summary(entry) == summarise(result)
        if result.capped:
            totals = [
                read_meters(timeline.game_nodes(phase.start), project.settings.currency).win
                for phase in timeline.phases
                if phase.start > timeline.wagers[0]
            ]
            assert totals == sorted(totals) and totals[-1] == payout


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"first_count": 1},
        {"multiplier": 2.8},
        {"book_id": 1.0},
        {"ending": 229},
        {"ending": 0},
        {"ending": 280},
    ],
    ids=str,
)
def test_the_forms_of_a_bonus_all_give_the_same_round(read, form):
    result = read(bonus(**form))
    (feature,) = result.features
    assert (result.payout, result.cost, result.spin.win, feature.win, feature.awarded) == (
        280,
        100,
        50,
        230,
        2,
    )
    assert [(spin.win, spin.total) for spin in feature.spins] == [(200, 250), (30, 280)]
    assert result.spin.trigger.cells == ((0, 0), (1, 1), (2, 0))  # Not the one in the hidden row.
    assert (result.id, result.capped) == ("1", False)


def test_a_retrigger_that_is_sent_twice_is_presented_once(read):
    real = event("freeSpinRetrigger", totalFs=5, positions=at((0, 1), (1, 2)))
    result = read(bonus(retriggers=[real, real | {"positions": at((0, 2))}]))
    assert result == read(bonus(retriggers=[real]))
    assert result.features[0].spins[0].trigger.cells == ((0, 0), (1, 1))
    assert [phase.name for phase in played(Scenario(round=result), sample("slot")).phases].count(
        "retrigger"
    ) == 1


@pytest.mark.parametrize("cap", ["wincap", "winCap"])
def test_totals_stop_at_the_cap_though_the_spins_go_on(read, cap):
    result = read(
        book(
            reveal(),
            *paying(100, 100),
            event("freeSpinTrigger", totalFs=2, positions=[]),
            reveal(game="freegame"),
            line_win(9000),
            event(cap, amount=5000),
            event("setTotalWin", amount=9100),
            reveal(game="freegame"),
            line_win(70),
            event("freeSpinEnd", amount=5000),
            payout=5000,
        )
    )
    (feature,) = result.features
    assert [(spin.win, spin.total) for spin in feature.spins] == [(4900, 5000), (0, 5000)]
    assert (result.capped, feature.win, result.notices) == (True, 4900, ())


def test_a_tumble_drops_the_hidden_row_and_counts_a_cell_once(read):
    tumble = event("tumbleBoard", explodingSymbols=at((0, 1), (0, 1), (1, 2)))
    result = read(
        book(
            event("updateGlobalMult", globalMult=1),
            reveal(("A B C D", "E F G H", "I M*5 K L")),
            line_win(40),
            event("updateGrid", gridMultipliers=[[2, 0], [0, 0], [0, 0]]),
            tumble | {"newSymbols": [[symbol("Y")], [symbol("Z")], []]},
            event("updateGlobalMult", globalMult=2),
            event(
                "boardMultiplierInfo",
                multInfo={"positions": at((2, 1))},
                winInfo={"boardMult": 5, "totalWin": 200},
            ),
            event("updateTumbleWin", amount=200),
            payout=200,
        )
    )
    (step,) = result.spin.steps
    assert (step.tumble.removed, step.spin_win, result.spin.win) == (((0, 0), (1, 1)), 40, 200)
    assert names(step.tumble.board) == [["A", "C"], ["E", "F"], ["M", "K"]]
    assert (result.spin.modifiers.multiplier, step.modifiers.multiplier) == (1, 2)
    assert [(each.cell, each.multiplier) for each in step.modifiers.cells] == [((0, 0), 2)]
    assert (result.spin.boost.cells, result.spin.boost.multiplier) == (((2, 0),), 5)


def test_a_new_wild_lands_in_one_cell_and_an_old_one_is_held(read):
    spin = read(
        book(
            reveal(("A W*3 W*3 D", "E F W*2 H", "I J K L")),
            event("updateExpandingWilds", existingWilds=[{"reel": 0, "row": 1, "mult": 3}]),
            event("newExpandingWilds", newWilds=[{"reel": 1, "row": 2, "mult": 2}]),
            payout=0,
        )
    ).spin
    assert [(each.cell, each.held, each.symbol.multiplier) for each in spin.expansions] == [
        ((0, 0), True, 3),
        ((1, 1), False, 2),
    ]
    assert (names(spin.board)[1], names(spin.last_board)[1]) == (["F", "W"], ["W", "W"])


@pytest.mark.parametrize("first", [0, 1])
def test_a_superspin_is_hold_and_win_with_no_paid_spin(read, first):
    blank, held = ("P:900 X X X", "X X X X", "X X X X"), ("X X X X", "X P:300 X X", "X X X X")
    prizes = [{"reel": 1, "row": 1, "prize": 300}]
    counts = [event("updateFreeSpin", amount=first + used, total=2) for used in range(2)]
    result = read(
        book(
            *(counts[0], reveal(blank, "superspin"), counts[1], reveal(held, "superspin")),
            *(event("newStickySymbols", newPrizes=prizes), counts[0]),
            *(counts[0], reveal(held, "superspin"), counts[1], reveal(held, "superspin")),
            event("prizeWinInfo", totalWin=300, wins=prizes),
            payout=300,
        )
    )
    (feature,) = result.features
    assert (result.spin, feature.kind, feature.awarded, feature.win) == (None, "hold_and_win", 2, 300)
    assert [(each.locked, each.left) for each in feature.respins] == [
        ((), 1),
        (((1, 0),), 2),
        ((), 1),
        ((), 0),
    ]
    assert [(each.cell, each.amount) for each in feature.prizes] == [((1, 0), 300)]


def test_the_published_folder_gives_cost_paylines_and_strips(tmp_path):
    folder = publish(tmp_path, base=(1, [simple(0, 20)]), bonus=(80.5, [bonus()]))
    (result,) = read_rounds(folder)
    (win,) = result.spin.steps[0].wins
    assert (result.cost, win.kind, win.line, win.path) == (100, "line", 1, (0, 0, 0))
    assert result.strips == (("H1", "L1") * 18,) * 3
    unpacked = write_lines(folder / "books_bonus.jsonl", bonus())
    for path, mode in (
        (folder / "index.json", "bonus"),
        (folder / "books_bonus.jsonl.zst", None),
        (unpacked, None),
    ):
        assert read_rounds(path, mode)[0].cost == 8050


def test_amounts_follow_the_currency(tmp_path):
    settings = edited(sample("slot"), {("settings", "currency", "decimals"): 3}).settings
    file = open_round_file(write_lines(tmp_path / "books.jsonl", bonus()), settings)
    result = file.scenario(next(file.entries())).round
    assert (result.bet, result.cost, result.payout, result.features[0].win) == (1000, 1000, 2800, 2300)


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ({"id": 1, "events": [reveal()]}, "needs a finalWin"),
        (book(reveal(), payout=-1), "needs a finalWin"),
        (book(line_win(5), reveal(), payout=5), "event 0, winInfo: comes before any reveal"),
        (book(reveal(("A B C D",)), line_win(5), payout=5), "reel 1, row 1 is not on the board"),
        (book(event("reveal", board=[[1, 2, 3]]), payout=0), r"event 0, reveal: .*board\[0\]\[0\]"),
        (book(reveal() | {"gameType": []}, payout=0), "gameType"),
        (
            book(reveal(), event("tumbleBoard", explodingSymbols=at((0, 1)), newSymbols=[[]] * 3), payout=0),
            "loses 1 and gains 0",
        ),
    ],
)
def test_a_broken_book_names_its_line_and_cause(read, broken, cause):
    with pytest.raises(InputError, match=f"books.jsonl: line 1: .*{cause}"):
        read(broken)
