"""The flowchart against what the games really play."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.documents.chart.graph import Flowchart
from studio.documents.chart.layout import ChartLayout
from studio.play.round_file import open_round_file
from studio.project.branches import active_phases
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from tests.outside import shared
from tests.samples import played, rule_path, sample

SWITCHES = ("bonus", "hold_and_win", "expanding_wild", "cascade", "anticipation.enabled", "big_win.enabled")
RULES = st.fixed_dictionaries(
    dict.fromkeys(SWITCHES, st.booleans())
    | {
        "order": st.sampled_from(["win_first", "trigger_first"]),
        "anticipation.source": st.sampled_from(["rule", "server_hint"]),
        "hit": st.sampled_from(["symbol_hit", None]),
        "miss": st.sampled_from(["symbol_miss", None]),
    }
)


def slot(rules):
    def path(key):
        return ("symbols", "default", key) if key in ("hit", "miss") else rule_path(key)

    return edited(sample("slot"), {path(key): value for key, value in rules.items()})


def next_states(chart, start):
    """The states that can follow, through decisions alone."""
    seen, waiting = set(), [start]
    while waiting:
        source = waiting.pop()
        targets = {edge.target for edge in chart.edges if edge.source == source} - seen
        seen |= targets
        waiting += targets & chart.decisions.keys()
    return seen & chart.states.keys()


def strays(chart, timelines):
    """The steps that were played and are not on the chart."""
    steps = {
        step
        for timeline in timelines
        for step in pairwise(chart.state_of(each).id for each in timeline.phases)
    }
    return {(before, after) for before, after in steps if after not in next_states(chart, before)}


def scenarios_of(project):
    return [played(name, project, delay_ms=200) for name in project.scenarios]


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_scenarios_follow_the_edges_and_every_phase_is_charted(template):
    project = sample(template)
    chart = Flowchart(project)
    assert not strays(chart, scenarios_of(project))
    assert {state.phase for state in chart.states.values()} == set(project.vocabulary.phases)
    assert not {"win", "flop", "line_win"} & next_states(chart, "ready")


@settings(max_examples=15, deadline=None)
@given(RULES)
def test_with_any_rules_the_chart_has_what_is_played_and_nothing_that_is_off(rules):
    project = slot(rules)
    chart = Flowchart(project)
    # A round that cascades in a game that does not has its first wins shown early, with a notice.
    assert not strays(chart, (each for each in scenarios_of(project) if "cascades," not in str(each.notices)))
    assert {state.phase for state in chart.states.values()} == set(active_phases(project))
    assert {edge.target for edge in chart.edges} <= {*chart.states, *chart.decisions, *chart.anywhere}
    for lane, place in ChartLayout(chart).lanes.items():
        boxes = [*lane.states.values(), *(box for _, box in lane.jumps)]
        assert all(box.x + box.width < place.width and box.y + box.height < place.height for box in boxes)
        for a, b in combinations(boxes, 2):
            assert min(a.x + a.width, b.x + b.width) < max(a.x, b.x) or abs(a.y - b.y) > a.height


@pytest.mark.parametrize(
    ("game", "mode"),
    [("lines", "base"), ("ways", "bonus"), ("cluster", "bonus"), ("scatter", "bonus"), ("expwilds", "bonus"),
     ("expwilds", "superspin")],
)  # fmt: skip
def test_real_books_follow_the_edges(game, mode):
    project = sample("slot")
    file = open_round_file(shared(f"rounds/slot/{game}"), project.settings, mode)
    books = (played(file.scenario(entry), project) for entry in list(file.entries())[:25])
    assert not strays(Flowchart(project), books)


def test_the_order_setting_turns_the_chart_round():
    win_first, trigger_first = (Flowchart(slot({"order": each})) for each in ("win_first", "trigger_first"))
    assert "bonus_trigger" in next_states(win_first, "total_win")
    assert "line_win" not in next_states(win_first, "bonus_trigger")
    assert "line_win" in next_states(trigger_first, "bonus_trigger")
    assert "bonus_trigger" not in next_states(trigger_first, "total_win")
