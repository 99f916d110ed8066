"""The flowchart against what the games really play."""

import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.documents.chart.graph import PER_STATE, Flowchart
from studio.documents.chart.layout import PAPER_WIDTH, ChartLayout
from studio.documents.chart.parts import State, every_part
from studio.play.round_file import open_round_file
from studio.project.branches import active_phases
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from tests.outside import shared
from tests.own_flows import ROUND, coin_toss, renamed, with_a_pick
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
    """The phases that can follow any place of a phase, with no other between them."""
    places = [name for name, state in chart.states.items() if state.phase == start]
    return {
        state.phase
        for name, state in chart.states.items()
        if any(chart.distance(place, name) < PER_STATE for place in places)
    }


def strays(chart, timelines):
    """The steps that were played and are not on the chart."""
    steps = {step for timeline in timelines for step in pairwise(chart.states_of(timeline.phases))}
    return {(before, after) for before, after in steps if chart.distance(before.id, after.id) >= PER_STATE}


def scenarios_of(project):
    return [played(name, project, delay_ms=200) for name in project.scenarios]


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_scenarios_follow_the_edges_and_every_phase_is_charted(template):
    project = sample(template)
    chart = Flowchart(project)
    assert not strays(chart, scenarios_of(project))
    assert {state.phase for state in chart.states.values()} == project.vocabulary.phases.keys() - {
        "placeholder",
        "returned",
    }
    assert not {"win", "flop", "line_win"} & next_states(chart, "ready")


@settings(max_examples=15, deadline=None)
@given(RULES)
def test_with_any_rules_the_chart_has_what_is_played_and_nothing_that_is_off(rules):
    project = slot(rules)
    chart = Flowchart(project)
    # A round that cascades in a game that does not has its first wins shown early, with a notice.
    assert not strays(chart, (each for each in scenarios_of(project) if "cascades," not in str(each.notices)))
    assert {state.phase for state in chart.states.values()} == set(active_phases(project))
    assert {edge.target for edge in chart.edges} <= {
        *chart.states,
        *chart.decisions,
        *chart.anywhere,
        *chart.calls,
    }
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
    for order, sign in (("win_first", 1), ("trigger_first", -1)):
        lanes = (every_part(lane.parts) for lane in Flowchart(slot({"order": order})).lanes)
        drawn = ([each.label for each in parts if isinstance(each, State)] for parts in lanes)
        (labels,) = (each for each in drawn if "Bonus trigger" in each)
        assert (labels.index("Bonus trigger") - labels.index("Line win")) * sign > 0


@pytest.mark.parametrize(
    "make", [coin_toss, with_a_pick, lambda: renamed("slot", line_win="end", cascade="drop")]
)
def test_a_studios_own_flow_is_charted_as_it_plays(make):
    chart = Flowchart(project := make())
    assert not strays(chart, scenarios_of(project))
    assert {state.phase for state in chart.states.values()} == set(active_phases(project))


def test_a_phase_that_is_drawn_twice_is_lit_where_play_is():
    chart = Flowchart(sample("slot"))

    def before_total(scenario):
        states = chart.states_of(played(scenario, sample("slot")).phases)
        total = next(each for each in states if each.phase == "total_win")
        return {
            chart.states[each.source].phase
            for each in chart.edges
            if each.target == total.id and each.source in chart.states
        }

    assert (before_total("big-win"), before_total("line-win")) == ({"big_win_hold"}, set())


def random_steps(chance, depth, calls):
    def step():
        inside = random_steps(chance, depth - 1, calls) if depth else []
        phase = {"phase": f"phase_number_{chance.randrange(40)}", "steps": [{"wait": 10}]}
        kinds = [
            {"each": "range(payout // 100)", "steps": inside},
            {
                "choose": [
                    {"when": "payout", "about": "long words " * chance.randrange(9), "steps": inside},
                    {"steps": [phase]},
                ]
            },
            *({"call": name} for name in calls),
        ]
        return chance.choice([phase, *kinds * bool(depth)]) | chance.choice([{}, {}, {"when": "not payout"}])

    return [step() for _ in range(chance.randrange(1, 5))]


@pytest.mark.parametrize("seed", range(12))
def test_any_flow_fits_the_paper_and_plays_along_its_edges(seed):
    chance, names = random.Random(seed), ["one", "two", "three"]
    changes = {
        ("flow", "routines", name): {"steps": random_steps(chance, 3, names[number + 1 :])}
        for number, name in enumerate(names)
    }
    chart = Flowchart(project := edited(coin_toss(), changes | {(*ROUND, 2): {"call": "one"}}))
    assert not strays(chart, scenarios_of(project))
    assert {ChartLayout(chart, PAPER_WIDTH, lane).width for lane in chart.lanes} == {PAPER_WIDTH}


def test_a_routine_that_calls_itself_or_a_long_chain_of_calls_is_charted():
    routines = {
        ("flow", "routines", f"r{n}"): {"steps": [{"phase": "own"}, {"call": f"r{(n + 1) % 400}"}]}
        for n in range(400)
    }
    chart = Flowchart(edited(coin_toss(), routines | {(*ROUND, 2): {"call": "r0"}}))
    assert sum(state.phase == "own" for state in chart.states.values()) == 400
