import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.time import MS, SECOND, frame_at
from studio.flow.build import build_timeline
from studio.project.edits import edited
from studio.timeline.edges import Edge
from studio.timeline.retiming import Retiming
from studio.timeline.snapping import frame_ms
from tests.samples import played, sample

START, STOP, HIDE = (Edge("win", f"coins_{name}") for name in ("start", "stop", "hide"))
REACH = 70 * MS


def dropped(timeline, edge, time, reach=None, others=()):
    retiming = Retiming(timeline, build_timeline, edge, others)
    landing = retiming.land(time, reach)
    project = edited(timeline.project, {retiming.path: landing.value_ms})
    return retiming, landing, build_timeline(project, timeline.take)


def length(timeline, path):
    phase = timeline.find_phase(path)
    return phase.end - phase.start


@pytest.mark.parametrize("fast", [False, True])
def test_a_stop_dropped_near_three_seconds_is_3000_and_its_followers_go_too(fast):
    retiming, landing, after = dropped(played(fast=fast), STOP, 3041 * MS, REACH)
    assert (retiming.title, landing.value_ms) == ("coins_stop offset_ms", 3000)
    coins, (ramp, ramp_end) = after.emitters[0], after.sounds[-2:]
    assert coins.stop == ramp.stop == ramp_end.start == coins.start + 3 * SECOND


def test_an_edge_snaps_to_what_stays_and_not_to_what_follows_it():
    timeline = played()
    assert dropped(timeline, Edge("win", "ramp_start"), 1960 * MS, REACH)[1].snapped_to == "coins_stop"
    assert not dropped(timeline, STOP, 2040 * MS, REACH)[1].snapped_to
    assert dropped(timeline, STOP, 2041 * MS)[1].value_ms == 2041


@given(st.floats(0, 60_000), st.sampled_from([24, 30, 60, 144]))
def test_a_snapped_value_is_the_first_millisecond_of_the_nearest_frame(value, rate):
    snapped = frame_ms(value, rate)
    assert abs(snapped - value) <= 500 / rate + 1
    assert frame_at(snapped * MS, rate) > frame_at((snapped - 1) * MS, rate)


@pytest.mark.parametrize(
    ("edge", "time", "value", "reason"),
    [
        (STOP, -SECOND, 17, "after coins_start"),
        (STOP, 9 * SECOND, 4983, "before coins_hide"),
        (START, -SECOND, 0, "earlier anchor"),
    ],
)
def test_an_edge_is_held_with_the_reason(edge, time, value, reason):
    _, landing, after = dropped(played(), edge, time, others={START, STOP, HIDE} - {edge})
    assert landing.value_ms == value
    assert reason in landing.held_by
    assert after.emitters[0].start < after.emitters[0].stop < after.emitters[0].hide


def test_a_row_that_reached_back_before_its_phase_moves_on_from_where_it_shows():
    row = [row.id for row in sample().timing.cues].index("coins_start")
    early = edited(sample(), {("timing", "cues", row, "offset_ms"): -700})
    assert dropped(played(project=early), START, 250 * MS)[1].value_ms == 250


def test_a_deal_stretches_by_its_stagger_and_stops_when_that_is_used_up():
    timeline = played()
    retiming, landing, _ = dropped(timeline, Edge("hole"), length(timeline, "hole") + 600 * MS)
    assert (retiming.title, landing.value_ms) == ("hole stagger_ms", 400)  # Six cards, 300 ms apart.
    _, landing, _ = dropped(timeline, Edge("hole"), 20 * MS)
    assert (landing.value_ms, landing.held_by) == (0, "stagger_ms can move it no further")


@settings(max_examples=40, deadline=None)
@given(st.data(), st.booleans(), st.integers(0, 3000))
def test_any_phase_ends_where_it_is_dropped(data, fast, more_ms):
    rounds = [("cards", "win"), ("slot", "bonus-trigger"), ("slot", "big-win"), ("slot", "hold-and-win")]
    template, scenario = data.draw(st.sampled_from(rounds))
    timeline = played(scenario, sample(template), fast=fast)
    path = data.draw(st.sampled_from([phase.path for phase in timeline.phases]))
    wanted = length(timeline, path) + more_ms * MS
    _, landing, after = dropped(timeline, Edge(path), wanted)
    assert length(after, path) == landing.time
    assert abs(landing.time - wanted) <= SECOND // 120
    assert landing.value_ms == int(landing.value_ms)


def test_an_end_that_no_duration_decides_is_refused():
    with pytest.raises(InputError, match="server answers"):
        Retiming(played(delay_ms=400), build_timeline, Edge("waiting"))
    with pytest.raises(InputError, match="cut short"):
        Retiming(played(skips_ms=[500]), build_timeline, Edge("hole"))


def test_an_edge_that_an_undo_has_taken_away_is_refused():
    with pytest.raises(InputError, match="sparkle_start is no longer in this round"):
        Retiming(played(), build_timeline, Edge("win", "sparkle_start"))
