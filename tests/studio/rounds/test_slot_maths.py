import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from studio.base.errors import InputError
from studio.flow.trace import trace
from studio.project.scenario import Scenario
from studio.rounds.server.slot.maths import spin_round
from studio.rounds.server.slot.outcomes import OUTCOMES, exact_win
from studio.rounds.server.slot.paytable import PAYLINES
from studio.rounds.server.slot.plans import Game
from studio.rounds.slot import SlotRound
from tests.samples import played, sample
from tests.slot_files import ROOT, SCENARIO_FOLDER, SCHEMA_FILE, generated_files

games = st.builds(
    Game,
    *[st.booleans()] * 4,
    st.integers(2, 6),
    st.integers(0, 5),
    st.sampled_from([(0, 1, 2, 3, 4), (0, 2, 4), (1,), ()]),
)


def cells(board, test):
    return {(reel, row) for reel, column in enumerate(board) for row, each in enumerate(column) if test(each)}


def runs(board):
    """Each winning payline's number, and the length of its run."""
    found = {}
    for number, path in enumerate(PAYLINES, 1):
        names = [board[reel][row].name for reel, row in enumerate(path)]
        length = [*(name in (names[0], "W") for name in names), False].index(False)
        if length >= 3 and names[0][0] in "HL":
            found[number] = length
    return found


def check_spin(spin, needed, total):
    board, won = spin.expanded_board, 0
    for step in spin.steps:
        assert {win.line: len(win.cells) for win in step.wins} == runs(board)
        won += sum(win.amount for win in step.wins)
        assert step.spin_win == won
        if step.tumble:
            assert set(step.tumble.removed) == {cell for win in step.wins for cell in win.cells}
            for reel, column in enumerate(board):
                kept = tuple(
                    each for row, each in enumerate(column) if (reel, row) not in step.tumble.removed
                )
                assert step.tumble.board[reel][3 - len(kept) :] == kept
            board = step.tumble.board
    if not spin.steps or spin.steps[-1].tumble:
        assert not runs(board)
    assert spin.win == won * (spin.boost.multiplier if spin.boost else 1)
    assert spin.total == total + spin.win
    scatters = cells(board, lambda each: each.scatter)
    assert (set(spin.trigger.cells) if spin.trigger else None) == (
        scatters if 0 < needed <= len(scatters) else None
    )


def check_hold_and_win(feature):
    locked, left, board = set(feature.locked), feature.awarded, feature.board
    for respin in feature.respins:
        assert left and all(respin.board[reel][row] == board[reel][row] for reel, row in locked)
        locked, board = locked | set(respin.locked), respin.board
        left = 0 if len(locked) == 15 else 3 if respin.locked else left - 1
        assert (respin.left, cells(board, lambda each: each.name != "X")) == (left, locked)
        for each in respin.collections:
            assert each.amount == sum(board[reel][row].prize for reel, row in each.sources)
    grand = sum(prize.amount for prize in feature.prizes if prize.cell is None)
    assert (left, feature.win) == (0, grand + sum(board[reel][row].prize for reel, row in locked))


def check_round(result, game):
    assert SlotRound.model_validate_json(result.model_dump_json()) == result
    check_spin(result.spin, game.scatters_to_trigger, 0)
    total, spins = result.spin.win, [result.spin]
    for feature in result.features:
        if feature.kind == "hold_and_win":
            check_hold_and_win(feature)
        else:
            count, running = feature.awarded, total
            for spin in feature.spins:
                check_spin(spin, game.scatters_to_retrigger, running)
                count, running = spin.trigger.spins if spin.trigger else count, spin.total
            assert (len(feature.spins), feature.win) == (count, running - total)
            spins += feature.spins
        total += feature.win
    assert result.payout == total
    kinds = {feature.kind for feature in result.features}
    assert ("free_spins" in kinds) == bool(result.spin.trigger)
    assert ("hold_and_win" in kinds) == (len(cells(result.spin.last_board, lambda each: each.prize)) >= 6)
    assert game.bonus or "free_spins" not in kinds
    assert game.hold_and_win or "hold_and_win" not in kinds
    assert game.expanding_wild or not any(spin.expansions for spin in spins)
    assert game.cascade or not any(spin.boost or step.tumble for spin in spins for step in spin.steps)
    assert not any("S" in strip for strip in result.strips)


@given(games, st.integers(1, 10**9), st.integers())
def test_rounds_pay_what_is_on_the_board_and_use_only_what_is_on(game, stake, seed):
    for number in range(10):
        check_round(spin_round(f"{seed}-{number}", game, stake), game)


@pytest.mark.parametrize("title", OUTCOMES)
def test_every_outcome_is_found_at_any_seed(title):
    for seed in range(8):
        check_round(OUTCOMES[title].find(str(seed), Game(), 250), Game())


def test_an_outcome_that_five_reels_cannot_show_is_refused():
    with pytest.raises(InputError, match="cannot show"):
        OUTCOMES["Free spins"].find("1", Game(scatters_to_trigger=4, scatter_reels=(0,)), 100)


@pytest.mark.parametrize("amount", [0, 1, 2, 1499, 1500, 123_457, 10**8])
def test_an_exact_win_is_exact_and_on_the_board(amount):
    check_round(result := exact_win("7", Game(), 100, amount), Game())
    assert (result.payout, result.features) == (amount, ())
    assert all(win.amount for step in result.spin.steps for win in step.wins)


def test_the_scenarios_and_the_schema_are_current():
    files = generated_files()
    assert set(SCENARIO_FOLDER.iterdir()) == files.keys() - {SCHEMA_FILE}
    for path, text in files.items():
        assert path.read_text("utf-8") == text, "run python -m tests.slot_files"


def test_the_schema_takes_the_samples_and_refuses_a_broken_round():
    Draft202012Validator.check_schema(schema := json.loads(SCHEMA_FILE.read_text("utf-8")))
    validator = Draft202012Validator(schema)
    for path in SCENARIO_FOLDER.iterdir():
        validator.validate(written := json.loads(path.read_text("utf-8"))["round"])
    for fault in ({"payout": -1}, {"bet": "1.00"}, {"spin": {"board": [[3]]}}, {"pay_out": 1}):
        assert not validator.is_valid(written | fault)


MARKS = {"anticipation", "line_win", "big_win", "bonus_trigger", "retrigger", "jackpot", "hold_collect"}
MARKS |= {"no_win", "anticipation_miss", "hold_lock", "wild_expand", "cascade_remove"}
BONUS, HOLD = {"anticipation", "bonus_trigger", "line_win"}, {"hold_lock", "hold_collect", "jackpot"}


@pytest.mark.parametrize(
    ("name", "shown"),
    {
        "no-win": {"no_win"},
        "line-win": {"line_win"},
        "small-return": {"line_win"},
        "multi-line": {"line_win"},
        "big-win": {"line_win", "big_win"},
        "anticipation-miss": {"anticipation", "anticipation_miss", "no_win"},
        "bonus-trigger": BONUS,
        "bonus-close": BONUS,
        "retrigger": BONUS | {"retrigger"},
        "hold-and-win": HOLD,
        "expanding-wild": {"wild_expand", "line_win"},
        "cascade": {"cascade_remove", "line_win"},
        "combined": BONUS | HOLD | {"wild_expand", "cascade_remove"},
    }.items(),
)
def test_each_scenario_shows_its_name_and_nothing_else(name, shown):
    project = sample("slot")
    traced, result = trace(played(name, project), name), project.scenarios[name].round
    assert {phase["name"] for phase in traced["phases"]} & MARKS == shown
    assert (result.bet, traced["final"]["win"], traced["notices"]) == (100, result.payout, [])


def test_the_manuals_example_is_valid_and_plays():
    section = (ROOT / "docs/formats.md").read_text("utf-8").partition("## A slot's round")[2]
    example = json.loads(section.split("```json")[1].split("```")[0])
    Draft202012Validator(json.loads(SCHEMA_FILE.read_text("utf-8"))).validate(example["round"])
    assert trace(played(Scenario.model_validate(example), sample("slot")), "1")["final"]["win"] == 300
