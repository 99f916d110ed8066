import asyncio

import pytest

from studio.base.time import MS, SECOND
from studio.flow.build import build_timeline
from studio.flow.hud import PLAY, read_meters
from studio.play import by_hand
from studio.play.dealers import Dealer
from studio.play.forced_rounds import choices
from studio.play.houses import open_house
from studio.play.server_faults import LOST_AFTER, Faults, request_times, with_faults
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from studio.timeline.log import Answer, Drop, Take
from tests.samples import rule_path, sample, take_of


class Visit:
    """Play by hand on a clock that the test moves."""

    def __init__(self, project, rounds=(), **faults):
        self.project, self.time, self.log = project, 0, []
        house = open_house(Dealer(lambda: self.project), rounds, 3)
        self.hand = by_hand.HandPlay(house, Faults(**faults), lambda: self.time, self.log.append)
        self.log.append(self.hand.opening)

    @property
    def timeline(self):
        return build_timeline(self.project, Take(log=tuple(self.log), open=True))

    def press(self):
        self.time = max(self.time, self.timeline.awaited_from) + SECOND
        self.hand.send(self.hand.house.request(PLAY, 100))

    async def settle(self):
        while self.hand.pending:
            await asyncio.sleep(0.001)
        timeline = self.timeline
        assert timeline.awaited == "press"
        return read_meters(timeline.game_nodes(timeline.awaited_from), self.project.settings.currency)


@pytest.fixture(autouse=True)
def short_outages(monkeypatch):
    for name in ("OUTAGE", "LOST_AFTER"):
        monkeypatch.setattr(by_hand, name, MS)


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("fault", ["at once", "twice over", "before the answer", "afterwards", "repeats"])
def test_no_fault_makes_a_wager_or_changes_a_result(template, fault):
    async def play(fault):
        visit, seen = Visit(sample(template), answers_twice=fault == "repeats"), []
        for _ in range(5):
            visit.hand.drops_next = fault == "before the answer"
            visit.press()
            if fault == "afterwards":
                await visit.settle()
                visit.time += 1500 * MS
            for _ in range({"at once": 1, "twice over": 2, "afterwards": 1}.get(fault, 0)):
                visit.hand.drop()
            seen.append((await visit.settle(), visit.hand.house.server.state, len(visit.timeline.wagers)))
        visit.hand.close()
        return seen, visit

    (clean, _), (faulty, visit) = asyncio.run(play("")), asyncio.run(play(fault))
    assert faulty == clean
    answered = [entry.token for entry in visit.log if isinstance(entry, Answer)]
    if fault == "repeats":
        assert answered == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]
        assert [entry.kind for entry in visit.log[1:6]] == ["press", "answer", "press", "answer", "answer"]
    else:
        assert sum(phase.name == "recovery" for phase in visit.timeline.phases) == 5
        assert (1 in answered) == (fault == "afterwards")


def test_a_forced_round_comes_once_and_given_rounds_go_on_in_turn():
    project = sample("slot")
    rounds = [project.scenarios[name].round for name in ("no-win", "line-win", "cascade")]

    async def play():
        visit, wins = Visit(project, rounds[:2]), []
        for turn in range(4):
            visit.hand.house.supply.forced = rounds[2] if turn == 1 else None
            visit.press()
            wins.append((await visit.settle()).win)
        return wins

    assert asyncio.run(play()) == [0, rounds[2].payout, rounds[1].payout, 0]


def test_only_what_the_project_has_on_can_be_forced():
    off = {rule_path(name): False for name in ("bonus", "hold_and_win", "cascade")}
    amounts, outcomes, _ = choices(Dealer(lambda: edited(sample("slot"), off)), 200, "1")
    assert [choice.amount for choice in amounts[1:]] == [3000, 6000, 10_000, 20_000]
    assert [choice.title for choice in outcomes][-2:] == ["High-paying lines", "Expanding wilds"]


def test_a_card_round_can_be_forced_to_any_winner():
    winners = [choice.make().winners for choice in choices(Dealer(sample), 100, "1")[0]]
    assert winners[:4] == [(0,), (1,), (2,), (3,)]
    assert len(winners[4]) > 1


@pytest.mark.parametrize(("template", "name"), [("cards", "win"), ("slot", "line-win")])
def test_a_scenario_can_lose_any_answer(template, name):
    project = sample(template)
    take = take_of(project, name)
    clean = build_timeline(project, take)
    for at, token in request_times(project, take):
        log = (*with_faults(take.log, [token], twice=True), Drop(at=at + LOST_AFTER))
        timeline = build_timeline(project, take.model_copy(update={"log": log}))
        before = timeline.phase_at(timeline.find_phase("recovery").start - 1).name
        assert before in ("waiting", "betting", "spin_start", "spin_loop")
        meters = [
            read_meters(each.game_nodes(each.end), project.settings.currency) for each in (timeline, clean)
        ]
        assert (meters[0], len(timeline.wagers)) == (meters[1], 1)
