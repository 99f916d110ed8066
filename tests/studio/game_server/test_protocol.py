import json
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from http.client import IncompleteRead

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from studio.base.money import Currency
from studio.game_server.amounts import currency_code, shown
from studio.game_server.books import Book
from studio.game_server.config import config
from studio.game_server.errors import ApiError
from studio.game_server.faults import PlannedFault
from studio.game_server.wallet import Wallet
from studio.project.market import GameLength, Market, Speed
from tests.books import bonus, book, event, simple, write_lines
from tests.outside import shared
from tests.samples import sample
from tests.studio.game_server.serving import JSON, UNIT, served, small_maths


@pytest.fixture(scope="module")
def maths(tmp_path_factory):
    return small_maths(tmp_path_factory.mktemp("maths"))


def test_a_win_is_charged_at_once_and_paid_when_the_game_ends_it(maths):
    with served(maths, book_id="2") as game:
        opening = game.post("/wallet/authenticate", sessionID="mine", language="en")
        assert (opening["balance"], opening["round"]) == ({"amount": 1000 * UNIT, "currency": "USD"}, None)
        assert opening["config"]["betLevels"] == [100_000, 500_000, UNIT, 2 * UNIT, 5 * UNIT, 10 * UNIT]
        assert opening["config"]["defaultBetLevel"] == UNIT
        assert opening["config"]["betModes"]["BONUS"]["costMultiplier"] == 80
        assert opening["config"]["jurisdiction"]["disabledTurbo"] is False

        played = game.post("/wallet/play", sessionID="mine", amount=2 * UNIT, mode="BASE")
        assert played["balance"]["amount"] == 998 * UNIT
        assert played["round"] == {
            "betID": 1,
            "amount": 2 * UNIT,
            "payout": 25 * UNIT,
            "payoutMultiplier": 12.5,
            "costMultiplier": 1,
            "active": True,
            "mode": "BASE",
            "event": None,
            "state": simple(2, 1250)["events"],
        }
        assert game.play(status=400)["error"] == "ERR_VAL"
        assert game.post("/wallet/end-round")["balance"]["amount"] == 1023 * UNIT
        assert game.post("/wallet/end-round", 400)["error"] == "ERR_VAL"
        assert game.balance == 1023 * UNIT
        assert game.whole_round()["state"] == played["round"]["state"]
    assert [(call.name, call.status) for call in game.calls[:4]] == [
        ("authenticate", 200),
        ("play", 200),
        ("play", 400),
        ("end-round", 200),
    ]
    assert game.calls[1].words == "base 2: bet 2.00, pays 25.00"


def test_a_loss_ends_by_itself_and_an_unrounded_amount_is_taken(maths):
    with served(maths, book_id="1") as game:
        assert 2.01 * 1e6 < 2_010_000
        played = game.play(2.01 * 1e6)["round"]
        assert (played["amount"], played["payout"], played["active"]) == (2_010_000, 0, False)
        assert game.post("/bet/event", event="0") == {"event": "0"}
        assert game.post("/wallet/authenticate")["round"] is None
        assert game.balance == 997_990_000


def test_an_active_round_is_resumed_from_its_last_event(maths):
    with served(maths, "bonus", "4") as game:
        played = game.play(mode="BONUS")["round"]
        game.post("/bet/event", event="6")
        again = game.post("/wallet/authenticate")
        assert (again["round"], again["balance"]["amount"]) == (played | {"event": "6"}, 920 * UNIT)
        game.post("/wallet/end-round")
        assert game.post("/wallet/authenticate")["round"] is None


def test_the_chosen_book_comes_in_any_mode_at_that_modes_cost(maths):
    with served(maths, "bonus", "4") as game:
        assert game.whole_round()["state"] == bonus(4)["events"]
        assert game.balance == 1_001_800_000
        assert "BASE, BONUS" in game.play(mode="ANTE", status=400)["message"]
    assert game.calls[0].words.startswith("bonus 4 as BASE")


def test_each_mode_of_a_folder_has_its_own_turn_and_a_refused_spin_takes_none(maths):
    with served(maths) as game:
        for mode in ("BASE", "BONUS", "BASE", "BONUS", "BONUS", "BASE", "BASE"):
            assert game.play(2000 * UNIT, mode, status=400)["error"] == "ERR_IPB"
            game.whole_round(mode=mode)
    dealt = [call.words.partition(":")[0] for call in game.calls if (call.name, call.status) == ("play", 200)]
    assert dealt == ["base 1", "bonus 3", "base 2", "bonus 4", "bonus 3", "base 3", "base 1"]


def test_a_lone_file_plays_in_any_mode_and_its_broken_books_are_passed_over(tmp_path, capsys):
    odd = book(event("own", text="é", big=2**70), payout=30, book_id="a/b", multiplier=0.3)
    path = write_lines(tmp_path / "books.jsonl", simple(1, 10), '{"id": 2, ', {"id": 3, "events": []}, odd)
    with served(path) as game:
        played = [game.whole_round(mode="ANY") for _ in range(4)]
        assert [each["payout"] for each in played] == [100_000, 300_000] * 2
        assert played[1]["state"] == game.replay("BASE", "a%2Fb")["state"] == odd["events"]
    assert [line.split(": ")[3][:6] for line in capsys.readouterr().err.splitlines()] == ["line 2", "line 3"]


def test_spins_at_the_same_moment_make_one_round(maths):
    with served(maths, "bonus") as game, ThreadPoolExecutor(8) as pool:
        game.whole_round()
        before, body = game.balance, json.dumps({"sessionID": "winstage", "amount": UNIT, "mode": "BASE"})
        answers = pool.map(lambda _: game.send("POST", "/wallet/play", body, JSON)[0], range(8))
        assert sorted(answers) == [200] + [400] * 7
        assert game.balance == before - UNIT


def test_any_book_of_any_mode_is_replayed_with_no_session_and_no_cost(maths):
    with served(maths / "books_base.jsonl.zst", book_id="1") as game:
        expected = {"payoutMultiplier": 2.8, "costMultiplier": 80, "state": bonus(3)["events"]}
        assert game.replay("BONUS", 3) == expected
        assert game.replay("base", 3) == expected | {"costMultiplier": 1}
        for mode, book_id in (("BASE", 4), ("ANTE", 1)):
            assert game.replay(mode, book_id, 404)["error"] == "NOT_FOUND"
        assert game.balance == 1000 * UNIT


def test_a_bad_call_is_refused_and_costs_nothing(maths):
    with served(maths, book_id="2") as game:
        for amount in (0, -UNIT, 0.4, "1000000", None, True, 1e300, [1]):
            assert game.play(amount, status=400)["error"] == "ERR_VAL"
        for body in (b"", b"[]", b"{", b'{"sessionID": "\xff"}', b'{"a":' + b"[" * 100_000):
            status, answer, _ = game.send("POST", "/wallet/play", body, JSON)
            assert (status, json.loads(answer)["error"]) == (400, "ERR_VAL")
        assert game.post("/wallet/play", 400, sessionID="other", amount=UNIT)["error"] == "ERR_IS"
        assert game.post("/wallet/authenticate", 400, sessionID="")["error"] == "ERR_IS"
        assert game.post("/game/search", 404)["error"] == "NOT_FOUND"
        assert game.send("GET", "/wallet/play")[0] == 404
        assert game.balance == 1000 * UNIT
        game.post("/bet/event", event="\x1b[2J\n")
    assert game.calls[-1].line().isprintable()


def test_a_lost_answer_has_been_charged_and_a_lost_request_or_an_error_has_not(maths):
    with served(maths, book_id="2") as game:
        faults = ("ERR_MAINTENANCE", "ERR_IS", "lost-request", "lost-answer")
        game.plan.planned = [PlannedFault("play", fault, turn) for turn, fault in enumerate(faults, 1)]
        assert game.play(status=500)["error"] == "ERR_MAINTENANCE"
        assert game.play(status=400)["error"] == "ERR_IS"
        for balance in (1000, 999):
            with pytest.raises(IncompleteRead):
                game.play()
            assert game.balance == balance * UNIT
        assert game.post("/wallet/authenticate")["round"]["payout"] == 12_500_000
    assert tuple(call.fault for call in game.calls if call.name == "play") == faults


@pytest.mark.parametrize("name", ["lines", "expwilds", "fifty_fifty"])
def test_real_books_arrive_whole_and_pay_what_their_lookup_table_says(name):
    folder = shared(f"rounds/slot/{name}")
    with served(folder, balance=(balance := 10**6 * UNIT)) as game:
        for mode in json.loads((folder / "index.json").read_text())["modes"]:
            table = [line.split(",") for line in (folder / mode["weights"]).read_text().split()]
            with zstandard.open(folder / mode["events"], "rt") as lines:
                for line, (_, _, payout) in zip(lines, table[:25], strict=False):
                    assert game.whole_round(mode=mode["name"].upper())["state"] == json.loads(line)["events"]
                    balance += int(payout) * UNIT // 100 - mode["cost"] * UNIT
        assert game.balance == balance


@given(st.lists(st.none() | st.tuples(st.integers(1, 10**8), st.integers(0, 900), st.sampled_from("AB"))))
def test_money_is_neither_made_nor_lost(moves):
    wallet, costs, expected, owed = Wallet(10**9), {"A": 1, "B": 80}, 10**9, None
    for move in moves:
        try:
            if move is None:
                wallet.settle()
                expected, owed = expected + owed, None
            else:
                amount, payout, mode = move
                wallet.place(Book("1", "A", payout, b"[]", costs), mode, amount)
                assert owed is None
                expected -= amount * costs[mode]
                owed = int(Fraction(amount * payout, 100) + Fraction(1, 2)) if payout else None
        except ApiError:
            assert owed is None if move is None else owed is not None or move[0] * costs[move[2]] > expected
        assert wallet.balance == expected >= 0


def test_the_projects_currency_and_stakes_become_the_games():
    yen = Currency(symbol="¥", decimals=0)
    told = config(sample("slot").settings.model_copy(update={"currency": yen, "stakes": (50, 20)}), {})
    assert [told[key] // UNIT for key in ("minBet", "maxBet", "stepBet", "defaultBetLevel")] == [
        20,
        50,
        10,
        20,
    ]
    assert currency_code(yen) == "JPY"
    assert [shown(each) for each in (0, 1_234_500_000, 1_000)] == ["0.00", "1,234.50", "0.001"]


def test_the_projects_market_is_the_games_jurisdiction():
    market = Market(name="m", title="M", length=GameLength(slot_ms=2500), speed=Speed(bars_fast_play=True))
    rules = config(sample("slot").settings.model_copy(update={"market": market}), {})["jurisdiction"]
    assert {name: value for name, value in rules.items() if value} == {
        "disabledTurbo": True,
        "disabledSuperTurbo": True,
        "minimumRoundDuration": 2500,
    }
