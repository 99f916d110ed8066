"""A studio's own routines: what each kind of step does, and what becomes of one that is wrong."""

import pytest

from studio.base.errors import InputError
from studio.base.time import MS
from studio.flow.build import build_timeline
from studio.flow.step_visits import visit, visit_times
from studio.flow.trace import trace
from studio.project.edits import ABSENT, edited
from studio.project.flow.values import StepFault
from studio.project.scenario import Scenario
from studio.timeline.log import Answer, Drop, Press
from tests.books import at, book, event, line_win, paying, read_rounds, reveal, write_lines
from tests.samples import sample, take_of
from tests.studio.flow.own_flows import own_round, phase, played_with, said, say, with_event, word_clip
from tests.studio.flow.slot_rounds import names, play, texts

START = 100_000
PICKS = {"picks": [{"box": 2, "prize": 5000}, {"box": 0, "prize": 20000}]}


def final(timeline):
    found = trace(timeline, "1")["final"]
    return found["win"], found["balance"], found["wagers"]


def test_an_event_that_no_routine_names_shows_its_name_and_fields():
    timeline = play(own_round(boxes=5, **PICKS))
    shown = timeline.find_phase("placeholder")
    assert names(timeline) == ["spin_start", "spin_loop", "reel_stop", "placeholder", "no_win"]
    assert dict(shown.details) == {"event": "own"} and shown.end - shown.start == 2000 * MS
    words = {*texts(timeline, shown.start).values()}
    assert {"own", "boxes: 5", "picks: [(box 2, prize 5000), (box 0, prize 20000)]"} <= words


@pytest.mark.parametrize(
    ("total", "phases"), [(600, []), (25_000, ["big_win_handover", "big_win", "big_win_hold"])]
)
def test_a_rise_in_the_total_that_no_win_explains_is_presented_as_a_win(total, phases):
    timeline = play(own_round(total))
    assert names(timeline)[4:] == [*phases, "total_win"]
    assert final(timeline) == (total, START - 100 + total, 1)


def test_a_rise_that_a_routine_has_counted_is_not_presented_again():
    timeline = played_with(
        phase({"set": {"win_meter": "event.prize"}}, {"wait": 100}), total=600, fields={"prize": 600}
    )
    assert names(timeline)[3:] == ["feature"] and final(timeline)[0] == 600


def test_a_books_own_events_play_where_they_occurred_with_their_visible_cells(tmp_path):
    mystery = event("mystery", symbol="H1", positions=at((0, 1), (1, 0), (2, 2)))
    events = (
        event("first"),
        reveal(),
        mystery,
        line_win(5),
        event("collect"),
        *paying(5, 5)[1:],
        event("last"),
    )
    (result,) = read_rounds(write_lines(tmp_path / "a.jsonl", book(*events, payout=5)))
    assert [each["cell"] for each in result.spin.events[0]["positions"]] == [[0, 0], None, [2, 1]]
    replace = {"do": "reels.replace", "given": {"cells": "event.positions", "symbol": "'W'"}}
    timeline = play(Scenario(round=result), with_event(replace, phase({"wait": 9}), name="mystery"))
    told = [each.get("event", each["name"]) for each in trace(timeline, "1")["phases"]]
    assert told[2:-1] == ["first", "reel_stop", "mystery", "line_win", "collect", "total_win", "last"]
    assert trace(timeline, "1")["final"]["board"] == [["W", "L2"], ["H1", "L3"], ["H1", "W"]]


def test_a_revealed_symbol_stays_revealed_through_a_tumble_and_after_its_feature(tmp_path):
    mystery = event("mystery", positions=at((0, 1)))
    tumble = event("tumbleBoard", explodingSymbols=at((0, 2)), newSymbols=[[{"name": "H2"}], [], []])
    free = event("updateFreeSpin", amount=0, total=1), reveal(game="freegame"), mystery, tumble
    (result,) = read_rounds(write_lines(tmp_path / "a.jsonl", book(*free, payout=0)))
    replace = {"do": "reels.replace", "given": {"cells": "event.positions", "symbol": "'W'"}}
    timeline = play(Scenario(round=result), with_event(replace, name="mystery"))
    assert trace(timeline, "1")["final"]["board"][0] == ["L1", "W"]


def test_any_json_with_an_id_a_cost_and_a_payout_is_a_round(tmp_path):
    record = {"id": 7, "cost": 50, "payout": 150, "wheel": {"stop": 3}}
    (result,) = read_rounds(write_lines(tmp_path / "a.jsonl", record))
    steps = [phase({"wait_for": "answer"}, name="spin_loop"), phase(say("round.wheel.stop"))]
    timeline = play(Scenario(round=result), with_event(routines__round={"steps": steps}))
    assert said(timeline, timeline.find_phase("feature").start) == {"3": 640}
    assert "WIN £1.50" in texts(timeline, timeline.find_phase("placeholder").start).values()
    assert final(timeline) == (150, START + 100, 1)


def test_a_duration_that_a_step_names_becomes_a_row_of_the_timing_table_and_goes_with_it():
    project = with_event(phase({"wait": "look_ms"}))
    assert project.timing.phases["feature"].durations == {"look_ms": 500}
    project = edited(project, {("timing", "phases", "feature", "durations", "look_ms"): 1234})
    own = play(own_round(), project).find_phase("feature")
    assert own.end - own.start == 1234 * MS
    assert "feature" not in edited(project, {("flow", "events", "own"): ABSENT}).timing.phases


def test_staggered_clips_overlap_and_the_flow_waits_for_the_last():
    each = {
        "each": "event.picks",
        "item": "pick",
        "stagger": 300,
        "steps": [say("pick.prize", at="[pick.box, 9]")],
    }
    timeline = played_with(phase(each), fields=PICKS)
    start, end = (own := timeline.find_phase("feature")).start, own.end
    assert end - start == 1300 * MS
    assert said(timeline, start + 100 * MS) == {"5000": 12}
    assert said(timeline, start + 500 * MS) == {"5000": 52, "20000": 20}
    assert said(timeline, start + 1100 * MS) == {"20000": 80} and not said(timeline, end)


def test_a_clip_stays_until_its_routine_ends_or_another_takes_its_place():
    closed = {"each": "range(2)", "steps": [say("item", at="[item * 200, 9]", stays="routine", waits=False)]}
    opened = say("'open'", at="[200, 9]", stays="routine")
    timeline = played_with(phase(closed, {"wait": 2000}), phase(opened, {"wait": 500}, name="pick"))
    pick = timeline.find_phase("pick")
    assert said(timeline, pick.start - 1) == {"0": 100, "1": 300}
    assert said(timeline, pick.start) == {"0": 100, "open": 200}
    assert said(timeline, pick.end - 1) == {"0": 100, "open": 300} and not said(timeline, pick.end)


def test_a_skip_ends_clips_leaves_those_that_stay_in_their_final_pose_and_runs_every_set():
    first = phase(
        say("'gone'", waits=False),
        say("'kept'", stays="round"),
        {"set": {"count": 7}},
        say("'late'", stays="round"),
    )
    steps = first, phase(say("count"), name="after")
    start = played_with(*steps).find_phase("feature").start
    timeline = played_with(*steps, skips_ms=[start / MS + 200])
    assert said(timeline, start + 100 * MS) == {"gone": 650, "kept": 650}
    assert said(timeline, start + 200 * MS) == {"kept": 740, "late": 740, "7": 640}


def test_a_clip_that_is_not_waited_for_has_its_sounds_and_marks():
    clip = word_clip(marks={"arrive": 400}, sounds={"ding": {"key": "tier_up", "at": "arrive"}})
    project = edited(with_event(phase(say("1", waits=False), {"wait": 100})), {("clips", "word"): clip})
    row = {
        "id": "own",
        "anchor": "feature.start",
        "offset_ms": 50,
        "action": "play_sound",
        "target": "big_win",
    }
    project = edited(project, {("timing", "cues", len(project.timing.cues)): row})
    assert "arrive" in project.anchors("feature")
    start = (timeline := play(own_round(), project)).find_phase("feature").start
    heard = {cue.key: (cue.start - start) / MS for cue in timeline.sounds}
    assert (heard["big_win"], heard["tier_up"]) == (50, 400)


def test_modules_routines_run_after_the_flows_in_the_order_that_it_lists_them():
    hook = {
        ("modules", name): {"routines": {"after_stop": {"steps": [phase({"wait": 9}, name=name)]}}}
        for name in "ab"
    }
    for order in (["a", "b"], ["b", "a"]):
        project = edited(sample("slot"), hook | {("flow", "modules"): [*sample("slot").flow.modules, *order]})
        assert names(play("no-win", project))[3:5] == order
        assert names(play("no-win", edited(project, {("modules", "a", "on"): False})))[3:5] == ["b", "no_win"]


def test_a_kept_variable_goes_on_into_the_next_round_and_into_a_take_that_starts_there():
    variables = {"variables__seen": {"start": 0, "kept": True}, "variables__fresh": {"start": 0}}
    project = with_event(
        {"set": {"seen": "seen + 1", "fresh": "fresh + 1"}}, phase(say("seen + '/' + fresh")), **variables
    )
    take = take_of(project, own_round())
    press, answer = (
        next(each for each in reversed(take.log) if isinstance(each, kind)) for kind in (Press, Answer)
    )
    again = [each.model_copy(update={"token": 2}) for each in (press, answer)]
    timeline = build_timeline(project, take.with_entries(*again))
    time = timeline.find_phase("round[2]/feature").start
    assert [*said(timeline, time)] == ["2/1"]
    log = again[0].model_copy(update={"at": timeline.wagers[1]}), again[1]
    resumed = build_timeline(project, take.model_copy(update={"log": log, "opening": timeline.openings[1]}))
    assert resumed.frame(time) == timeline.frame(time)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"set": {"x": "event.prise"}}, "there is no field 'prise'; did you mean 'prize'?"),
        ({"set": {"x": "event.prize +"}}, "cannot be read"),
        ({"set": {"x": "evnt.prize"}}, "there is no value 'evnt'; did you mean 'event'?"),
        ({"set": {"x": "1 / (event.prize - 5)"}}, "divides by 0"),
        ({"set": {"payout": 5}}, "payout is the game's own"),
        ({"call": "nothing"}, "there is no routine 'nothing'"),
        ({"events": "[event]"}, "own calls itself"),
        ({"each": "event.prize"}, "5 is not a list"),
        ({"wait": 100}, "must be inside a phase"),
        ({"clip": "lost", "waits": False}, "there is no clip 'lost'"),
        ({"do": "reels.lock", "given": {"cells": "[[9, 0]]"}}, "the cell [9, 0] is not on the board"),
        ({"do": "reels.lock"}, "reels.lock needs 'cells'"),
        ({"do": "dice.roll"}, "the part 'dice' is not installed"),
        ({"repeat": True}, "waited for no press"),
    ],
)
def test_a_wrong_step_is_named_with_its_round_and_the_rest_still_plays(step, cause):
    timeline = played_with({"set": {"x": 1}}, step, phase(say("'on'")), total=5, fields={"prize": 5})
    (notice,) = timeline.notices
    assert notice.startswith("flow.json, event own, step 2, in round 1: ") and cause in notice
    assert [*said(timeline, timeline.find_phase("feature").start)] == ["on"]
    assert final(timeline) == (5, START - 95, 1)


def test_a_flow_cannot_take_the_next_wager_for_a_press_of_its_own():
    timeline = played_with(phase({"wait_for": "press"}))
    assert "only a round that still takes bets" in timeline.faults[0].cause and len(timeline.wagers) == 1


@pytest.mark.parametrize(("template", "scenario"), [("cards", "win"), ("slot", "big-win")])
def test_an_empty_flow_still_ends_on_the_servers_amounts(template, scenario):
    project = sample(template)
    rows = [row for row in project.timing.cues if project.timing.roots()[row.id].mark in ("start", "end")]
    empty = edited(project, {("flow", "routines", "round", "steps"): [], ("timing", "cues"): rows[:0]})
    expected = final(play(scenario, project))
    assert expected[0] > 0 and final(play(scenario, empty)) == expected
    assert (
        final(build_timeline(empty, take_of(empty, scenario, delay_ms=900).with_entries(Drop(at=MS))))
        == expected
    )


def forever(*steps):
    return {"each": "range(9999)", "steps": [{"each": "range(9999)", "steps": steps}]}


@pytest.mark.parametrize(
    "step",
    [
        forever(phase({"wait": 1})),
        {"set": {"x": "[0 for a in range(9999) for b in range(9999)]"}},
        {
            "each": "range(70)",
            "steps": [{"set": {"x": "[x, x]", "y": "[y, y]"}}, {"set": {"same": "x == y"}}],
        },
    ],
)
def test_a_flow_that_would_never_end_is_stopped_and_the_round_is_paid(step):
    timeline = played_with({"set": {"x": 1, "y": 1}}, step, total=700)
    assert "more than the limit of 1,000,000 units" in timeline.notices[-1]
    assert final(timeline) == (700, START + 600, 1)


def test_a_flow_that_is_nested_too_deeply_is_refused():
    step = {"wait": 1}
    for _ in range(25):
        step = {"each": "[1]", "steps": [step]}
    with pytest.raises(InputError, match=r"events\.own: its steps are nested more than 20 deep"):
        with_event(step)


def test_the_editor_is_given_a_steps_real_values_and_the_step_that_is_playing():
    project = with_event(phase({"each": "event.picks", "item": "pick", "steps": [say("pick.prize")]}))
    take, path = (
        take_of(project, own_round(**PICKS)),
        ("flow", "events", "own", "steps", 0, "steps", 0, "steps", 0),
    )
    first, second = visit_times(project, take, path)
    assert second - first == 1000 * MS and build_timeline(project, take).step_at(second) == path
    found = visit(project, take, path, 1)
    assert found.value("money(at_bet(pick.prize))") == "£200.00" and visit(project, take, path, 2) is None
    with pytest.raises(StepFault, match="no field 'x'"):
        found.value("pick.x")
