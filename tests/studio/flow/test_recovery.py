"""Skips, lost connections and repeated answers change what is seen, and never the outcome."""

import random
import re

import pytest

from studio.base.time import MS, NEVER
from studio.flow.build import build_timeline
from studio.flow.trace import trace
from studio.project.settings import TEMPLATES
from studio.timeline.log import Answer, Drop, Skip, Take
from tests.samples import sample, take_of
from tests.studio.flow.slot_rounds import meters, texts

EVERY_SCENARIO = [(template, name) for template in TEMPLATES for name in sample(template).scenarios]
TOTALS = re.compile(r"win\.w.n_value|(popup|win)_amount\.|win_labels\.|message\.")


def check_disturbed(project, scenario, rng):
    calm = take_of(project, scenario, delay_ms=rng.choice([0, 0, 700, 3000]), fast=rng.random() < 0.3)
    undisturbed = build_timeline(project, calm)
    expected, span = trace(undisturbed, "")["final"], rng.choice([undisturbed.end, undisturbed.end // 4])
    answers = [entry for entry in calm.log if isinstance(entry, Answer)]
    noise = [Skip(at=rng.randrange(span)) for _ in range(rng.randrange(10))]
    noise += [Drop(at=rng.randrange(span)) for _ in range(rng.randrange(4))]
    noise += [
        rng.choice(answers).model_copy(update={"at": rng.randrange(span)}) for _ in range(rng.randrange(3))
    ]
    timeline = build_timeline(project, calm.with_entries(*noise))

    assert trace(timeline, "")["final"] == expected and expected["wagers"] == 1
    assert [phase.start for phase in timeline.phases[1:]] == [phase.end for phase in timeline.phases[:-1]]
    assert len({phase.path for phase in timeline.phases}) == len(timeline.phases)
    assert all(cue.stop <= timeline.end for cue in timeline.sounds if cue.loop)
    assert all(timeline.gone_at(cue) <= timeline.end for cue in timeline.emitters)
    assert [node.id for node in timeline.frame(timeline.end)] == [
        node.id for node in undisturbed.frame(NEVER - 1)
    ]
    for time in (rng.randrange(timeline.end) for _ in range(25)):
        shown = " ".join(text for name, text in texts(timeline, time).items() if TOTALS.match(name))
        amounts = [int(re.sub(r"\D", "", each)) for each in re.findall(r"£[\d,.]+", shown)]
        assert max(amounts) <= expected["win"]


@pytest.mark.parametrize(("template", "name"), EVERY_SCENARIO)
def test_no_disturbance_changes_the_outcome(template, name):
    for seed in range(12):
        check_disturbed(sample(template), name, random.Random(f"{name} {seed}"))


def dropped_in(path, template="slot", name="bonus-close", **options):
    take = take_of(sample(template), name, **options)
    time = build_timeline(sample(template), take).find_phase(path).start + 50 * MS
    timeline = build_timeline(sample(template), take.with_entries(Drop(at=time)))
    paths = [phase.path for phase in timeline.phases if phase.start >= time]
    return timeline, time, paths


def test_a_reconnect_in_mid_feature_finalises_that_spin_and_resumes_at_the_next():
    timeline, time, paths = dropped_in("free_spin[2]/reel_stop")
    assert paths[0] == "free_spin[2]/recovery"
    assert next(path for path in paths[1:] if "rest" not in path) == "free_spin[3]/spin_start"
    assert not any(node.press for node in timeline.frame(time))
    undisturbed = build_timeline(timeline.project, take_of(timeline.project, "bonus-close"))
    resumed, calm = (each.find_phase("free_spin[3]/spin_start").start for each in (timeline, undisturbed))
    assert timeline.frame(resumed) == undisturbed.frame(calm)


def test_a_reconnect_before_the_result_presents_it_from_the_receipt():
    _, _, paths = dropped_in("spin_loop", name="line-win", delay_ms=60_000)
    assert paths == ["recovery", "reel_stop", "line_win", "total_win", "ready[2]"]


def test_a_reconnect_clears_the_popup_its_coins_and_its_sound():
    timeline, time, paths = dropped_in("win", "cards", "win")
    assert paths == ["recovery", "ready[2]"]
    assert not {node.layer for node in timeline.frame(time)} & {"win_plate", "coin_spill"}
    assert (timeline.sounds[-1].key, timeline.sounds[-1].stop) == ("ramp_loop", time)


def test_by_hand_the_receipt_stands_in_for_a_lost_answer_and_a_stale_one_releases_nothing():
    opening, press, answer = take_of(sample("slot"), "line-win").log
    log = [opening, press.model_copy(update={"at": 0}), Drop(at=900 * MS, token=2)]

    def so_far(*more):
        return build_timeline(sample("slot"), Take(log=(*log, *more), open=True))

    assert (so_far().phases[-1].name, so_far().awaited) == ("recovery", "answer")
    assert so_far(Answer(at=2000 * MS, token=7, state=answer.state)).phases[-1].name == "recovery"
    recovered = so_far(Answer(at=3000 * MS, token=2, state=answer.state))
    assert recovered.find_phase("reel_stop").start == 3000 * MS
    assert (recovered.awaited, len(recovered.wagers)) == ("press", 1)
    assert meters(recovered, recovered.awaited_from).win == answer.state.round.payout
