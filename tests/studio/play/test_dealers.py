import random
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from studio.base.errors import InputError
from studio.flow.hud import PLAY
from studio.from_rounds import pool_files
from studio.from_rounds.create import create_from_rounds
from studio.play import round_pool
from studio.play.dealers import Dealer
from studio.play.forced_rounds import choices
from studio.play.houses import open_house
from studio.play.own_rounds import find_pool
from studio.project.edits import edited
from studio.project.scenario import Scenario
from studio.project.storage import load_project
from studio.rounds.restaking import at_stake
from studio.rounds.sampling import WeightedSample
from studio.rounds.slot import OwnRound, shape_of
from tests.benchmark.inputs import cascading_round
from tests.books import bonus, publish, simple, weigh, write_lines
from tests.hedgeem import record
from tests.samples import sample


def dealer_in(root, project=None):
    project = project or load_project(root)
    return Dealer(lambda: project, find_pool(root, lambda: project.settings))


def spin(house, stake=100):
    return house.server.handle(house.request(PLAY, stake))


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    """Away from the rounds that it was made from, which are gone."""
    folder = tmp_path_factory.mktemp("dealing")
    base = [simple(0), simple(1, 150), simple(2, 9000), bonus(3)]
    maths = publish(folder / "maths", base=(1, base), buy=(80, [bonus(0)]))
    create_from_rounds(folder / "game", weigh(maths, "base", {0: 7 * 10**17, 1: 2 * 10**17, 2: 0, 3: 10**17}))
    shutil.rmtree(maths)
    return (folder / "game").rename(folder / "moved")


def test_books_come_by_their_weights(moved):
    dealer = dealer_in(moved)
    dealt = Counter(dealer.deal(str(seed), 100).id for seed in range(1000))
    assert dealt == pytest.approx({"0": 700, "1": 200, "3": 100}, abs=45)


def test_the_stake_and_the_mode_decide_the_cost_and_the_payout(moved):
    house = open_house(dealer := dealer_in(moved), (), 1)
    assert shape_of(house.server.state.board) == (2, 2, 2)
    dealer.mode = "buy"
    state = spin(house, 50)
    assert (state.round.cost, state.round.payout, state.balance) == (4000, 140, 96_140)
    with pytest.raises(InputError, match=r"does not cover £1,600.00"):
        spin(house, 2000)


def test_only_what_the_mode_has_can_be_forced(moved):
    kinds, _ = choices(dealer_in(moved), 200, "1")
    assert [each.title for each in kinds] == ["No win", "A small win", "Free spins"]
    assert (kinds[0].make().payout, kinds[2].make().payout) == (0, 560)


def test_a_sample_of_many_books_keeps_their_odds(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_files, "KEPT_OF_A_MODE", 300)
    books = [simple(number, 0 if number < 3 else 100) for number in range(3000)]
    weights = {number: 3000 if number < 3 else 1 for number in range(3000)}
    create_from_rounds(
        tmp_path / "game", weigh(publish(tmp_path / "maths", base=(1, books)), "base", weights)
    )
    kept = dealer_in(tmp_path / "game").pool.rounds(None)
    losing = sum(each.weight for each in kept if not each.summary.payout) / sum(each.weight for each in kept)
    assert (len(kept), losing) == (300, pytest.approx(0.75, abs=0.04))


def test_any_groups_weight_in_a_sample_is_right_on_average():
    weights = [random.Random(number).paretovariate(1) for number in range(60)]
    total = 0
    for seed in range(1500):
        taken = WeightedSample(10, seed)
        for number, weight in enumerate(weights):
            taken.offer(weight, lambda number=number: number)
        total += sum(weight for number, weight in taken.kept() if number % 3 == 0)
    assert total / 1500 == pytest.approx(sum(weights[::3]), rel=0.04)


@pytest.mark.parametrize("name", sample("slot").scenarios)
def test_a_round_at_ten_times_the_stake_differs_only_in_its_money(name):
    result = sample("slot").scenarios[name].round
    larger = at_stake(result, 10 * result.bet)
    assert (larger.cost, larger.payout) == (10 * result.cost, 10 * result.payout)
    assert larger.spin.win + sum(each.win for each in larger.features) == larger.payout
    assert at_stake(larger, result.bet) == result


def test_a_project_with_another_grid_never_deals_the_samples():
    project = edited(sample("slot"), {("scenarios", "mine"): cascading_round(7)})
    house = open_house(Dealer(lambda: project), (), 1)
    boards = [house.server.state.board, *(spin(house, 200).round.spin.board for _ in range(20))]
    assert {*map(shape_of, boards)} == {(7,) * 7}
    project = edited(sample("slot"), {("flow", "parts", "reels", "grid", "reels"): 7})
    with pytest.raises(InputError, match="no scenario"):
        spin(house)


def test_without_reels_it_deals_its_scenarios_or_a_file_in_its_folder(tmp_path, monkeypatch):
    own = {f"r{n}": Scenario(round=OwnRound(id=str(n), cost=100, payout=100 * n, lands=n)) for n in range(3)}
    flow = sample("slot").flow.model_copy(update={"parts": {}})
    project = replace(sample("slot"), flow=flow, scenarios=own)
    house = open_house(dealer_in(tmp_path, project), (), 1)
    rounds = (spin(house, 50).round for _ in range(30))
    assert {(each.cost, each.payout, each.lands) for each in rounds} == {(50, 50 * n, n) for n in range(3)}
    assert [[each.title for each in group] for group in choices(house.supply.dealer, 50, "")] == [
        [],
        ["Scenario r0", "Scenario r1", "Scenario r2"],
    ]
    write_lines(tmp_path / "rounds.jsonl", "{oops", *[{"id": "x", "cost": 10, "payout": 70}] * 2)
    assert spin(open_house(dealer_in(tmp_path, project), (), 1)).round.payout == 700
    monkeypatch.setattr(round_pool, "MOST_ROUNDS", 1)
    with pytest.raises(InputError, match=r"rounds.jsonl.*limit"):
        spin(open_house(dealer_in(tmp_path, project), (), 1))


def test_a_card_table_deals_the_projects_records(tmp_path):
    write_lines(tmp_path / "rounds.jsonl", record("mine"))
    spin(house := open_house(dealer_in(tmp_path, sample("cards")), (), 1))
    assert house.last_played().round.id == "mine"


def test_a_bad_lookup_table_is_named_at_the_first_press(moved, tmp_path):
    root = shutil.copytree(moved, tmp_path / "copy")
    (root / "rounds/lookUpTable_base.csv").write_text("id,weight,payout\r\n0,5,0\r\n1,-2,0\r\n")
    house = open_house(dealer_in(root), (), 1)
    with pytest.raises(InputError, match=r"lookUpTable_base.csv.*line 3"):
        spin(house)
