"""The walk-throughs of docs/own-feature.md, by mouse and keyboard."""

import pytest

from studio.base.time import MS
from studio.checks.registry import Checker
from studio.flow.trace import trace
from studio.project.storage import load_project
from tests.books import write_lines
from tests.studio.flow.slot_rounds import texts
from tests.ui.panels.flow import features, own_rounds
from tests.ui.panels.flow.hands import Builder

BLOCK_RULES = ("todo", "animation-events")
"""A new phase's block is for people to write."""


@pytest.fixture
def building(open_studio, tmp_path):
    return lambda *rounds: Builder(open_studio(rounds=write_lines(tmp_path / "rounds.jsonl", *rounds)))


def words_at_the_end(studio, phase):
    return {*texts(studio.timeline, studio.timeline.find_phase(phase).end - MS).values()}


def finished(studio):
    """The round's final state, once the feature is found whole, saved and free of errors."""
    timeline = studio.timeline
    assert not timeline.faults and not timeline.notices
    assert "placeholder" not in [each.name for each in timeline.phases]
    assert "Not shown" not in studio.window.status.notice.text()
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: not studio.document.modified)
    assert load_project(studio.document.root) == studio.project
    found = Checker().findings(studio.project, studio.document.media)
    assert [each.message for each in found if each.severity == "error" and each.rule not in BLOCK_RULES] == []
    return trace(timeline, "1")["final"]


def test_a_pick_bonus(building):
    studio = (hands := building(own_rounds.PICKS)).studio
    features.pick_bonus(hands)
    timeline = studio.timeline
    start = timeline.find_phase("pick_bonus").start
    assert "PICK A BOX" in texts(timeline, start + 600 * MS).values()
    nodes = timeline.frame(timeline.find_phase("pick_bonus").end - MS)
    across = {node.content.text: node.x for node in nodes if hasattr(node.content, "text")}
    # Four boxes, 200 px apart, about the middle of 1280.
    assert (across["£4.50"], across["£3.00"]) == pytest.approx((540, 940))
    assert [each.key for each in timeline.sounds].count("tier_up") == 2
    assert finished(studio)["win"] == 750


def test_mystery_symbols(building):
    studio = (hands := building(own_rounds.MYSTERY)).studio
    features.mystery_reveal(hands)
    assert [reel[0] for reel in finished(studio)["board"]] == ["H1", "H1", "H1", "H3", "L3"]


def test_multipliers_that_are_collected(building):
    studio = (hands := building(own_rounds.COLLECT)).studio
    features.multiplier_collect(hands)
    phase = studio.timeline.find_phase("multiplier_collect")
    seen = [texts(studio.timeline, time).values() for time in range(phase.start, phase.end, 100 * MS)]
    firsts = [next(at for at, words in enumerate(seen) if each in words) for each in ("×2", "×5", "×7")]
    assert firsts == sorted({*firsts})
    assert finished(studio)["win"] == 70


def test_a_coin_toss(building):
    studio = (hands := building(*own_rounds.TOSSES)).studio
    features.coin_toss(hands)
    for scenario, side, win in (("no-win", "LOSE", 0), ("win", "WIN", 200)):
        studio.choose("Scenario", scenario)
        assert side in words_at_the_end(studio, "win_info")
        assert finished(studio)["win"] == win


def test_baccarat(building):
    studio = (hands := building(*own_rounds.COUPS).enter()).studio
    features.baccarat(hands)
    timeline = studio.timeline
    time = timeline.find_phase("result").start + 900 * MS
    assert {"PLAYER WINS", "9", "7"} <= {*texts(timeline, time).values()}
    faces = [
        (node.layer, node.content.frame)
        for node in timeline.frame(time)
        if node.layer in ("player", "banker")
    ]
    assert faces == [("player", each) for each in ("2h", "3c", "4d")] + [("banker", "Kd"), ("banker", "7s")]
    heard = [each.key for each in timeline.sounds]
    assert (heard.count("dealing_cards"), heard.count("card_flip")) == (5, 5)
    assert finished(studio)["win"] == 200
    studio.choose("Scenario", "no-win")
    time = studio.timeline.find_phase("result").start + 900 * MS
    assert {"BANKER WINS", "6", "8"} <= {*texts(studio.timeline, time).values()}
