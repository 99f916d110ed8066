"""A skip that stops the reels at once is heard."""

from collections import Counter

import pytest

from studio.base.errors import InputError
from studio.base.time import MS
from studio.flow.build import build_timeline
from studio.project.changes.cue_edits import change_action, change_row, find_row
from studio.project.edits import edited
from studio.timeline.log import Drop
from tests.samples import sample, take_of
from tests.studio.flow.slot_rounds import play, slot_round, spin

ONE_BONUS = slot_round(spin("abc abc abc bSa cab"))


def landings(timeline, time):
    return Counter(
        cue.key for cue in timeline.sounds if cue.start == time and cue.key in ("reel_stop", "bonus_land")
    )


@pytest.mark.parametrize(
    ("scenario", "name", "after_ms", "bonuses"),
    [
        (ONE_BONUS, "reel_stop", 1, 1),
        (slot_round(spin()), "reel_stop", 1, 0),
        (slot_round(spin("abc abc abc bSa caS")), "reel_stop", 1, 2),
        (slot_round(spin("Sbc aSc abc bca cab")), "reel_stop", 1, 2),
        (slot_round(spin("Sbc aSc abS bca cab")), "anticipation", 100, 1),
        (slot_round(spin("Sbc aSc abc bca cab")), "anticipation", 100, 0),
        ("hold-and-win", "respin", 100, 0),
    ],
)
def test_one_landing_and_each_bonus_that_lands(scenario, name, after_ms, bonuses):
    time = play(scenario).find_phase(name).start + after_ms * MS
    timeline = play(scenario, skips_ms=[time / MS])
    assert landings(timeline, time) == Counter(reel_stop=1, bonus_land=bonuses)
    assert all(cue.stop > time for cue in timeline.sounds if cue.start == time)


def test_a_skip_that_waits_for_the_answer_is_heard_with_it():
    timeline = play(ONE_BONUS, skips_ms=[100], delay_ms=2000)
    assert landings(timeline, 2000 * MS) == Counter(reel_stop=1, bonus_land=1)


def test_what_has_landed_is_not_heard_again():
    times = [mark.time for mark in play(ONE_BONUS).find_phase("reel_stop").marks["reel_land"]]
    for landed, expected in ((3, Counter(reel_stop=1)), (4, Counter())):
        time = times[landed] + MS
        assert landings(play(ONE_BONUS, skips_ms=[time / MS]), time) == expected


def test_a_lost_connection_lands_nothing():
    take = take_of(sample("slot"), ONE_BONUS).with_entries(Drop(at=800 * MS))
    assert {cue.key for cue in build_timeline(sample("slot"), take).sounds} == {"spin_start", "reel_spin"}


def test_rows_that_only_ring_out_stay_silent():
    project = sample("slot")
    for row in ("reel_land", "bonus_land"):
        project = edited(project, change_row(project, row, on_skip="ring_out"))
    assert not landings(play(ONE_BONUS, project, skips_ms=[800]), 800 * MS)


def test_only_a_row_that_plays_a_sound_plays_at_a_skip():
    project = sample("slot")
    with pytest.raises(InputError, match="only a row that plays a sound"):
        edited(project, change_row(project, "coins_start", on_skip="play_once"))
    looping = edited(project, change_action(project, "reel_land", "loop_sound"))
    assert find_row(looping, "reel_land").on_skip == "ring_out"
