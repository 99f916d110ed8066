import re

import pytest

from studio.base.time import MS
from studio.flow.trace import trace
from tests.studio.flow.slot_rounds import (
    board,
    line,
    meters,
    names,
    play,
    slot_round,
    spin,
    texts,
    with_rules,
)

SPIN = ["spin_start", "spin_loop", "reel_stop"]
TRIGGER = {"cells": [[0, 0], [1, 0], [2, 0]], "spins": 2}


def bonus(base_wins=()):
    paid = spin("Sbc Sbc Sbc bca cab", base_wins, trigger=TRIGGER)
    again = spin(
        "Sbc abc abc Sca Sab", before=paid["win"], trigger={"cells": [[0, 0], [3, 0], [4, 0]], "spins": 3}
    )
    spins = [again, spin(wins=[line(400)], before=paid["win"]), spin(before=paid["win"] + 400)]
    return slot_round(paid, {"kind": "free_spins", "awarded": 2, "spins": spins, "win": 400})


def anticipated(reels, project=None, **more):
    timeline = play(slot_round(spin(reels, **more)), project)
    resolve = [name for name in names(timeline) if name.startswith("anticipation_")]
    return [phase.details["reel"] for phase in timeline.phases if phase.name == "anticipation"], resolve


def test_no_win_settles_in_silence():
    timeline = play(slot_round(spin()))
    assert names(timeline) == [*SPIN, "no_win"]
    settled = timeline.find_phase("no_win").start
    assert all(cue.start < settled and (cue.stop <= settled or not cue.loop) for cue in timeline.sounds)
    assert not timeline.emitters


def test_reels_stop_in_order_and_show_no_result_before_it_arrives():
    timeline = play(slot_round(spin("hhh hhh hhh hhh hhh", [line(300)])), delay_ms=2500)
    assert timeline.find_phase("spin_loop").end == 2500 * MS
    assert meters(timeline, 2500 * MS - 1) == (0, 0, 100_000)
    assert meters(timeline, 2500 * MS) == (100, 0, 99_900)
    at_rest = [
        next(
            time
            for time in range(2500 * MS, timeline.end, 10 * MS)
            if any(node.id.startswith(f"symbols.cell[{reel}][0].") for node in timeline.frame(time + 1))
        )
        for reel in range(5)
    ]
    assert at_rest == sorted(set(at_rest))


def test_every_contributing_line_is_shown_before_the_total():
    timeline = play(slot_round(spin(wins=[line(100, 0, 1), line(250, 1, 2), line(40, 2, 7)])))
    assert names(timeline) == [*SPIN, "line_win", "total_win"]
    phase = timeline.find_phase("line_win")
    said = {texts(timeline, time)["message.text"] for time in range(phase.start, phase.end, 100 * MS)}
    assert {"LINE 1 PAYS £1.00", "LINE 2 PAYS £2.50", "LINE 7 PAYS £0.40"} <= said
    assert texts(timeline, timeline.find_phase("total_win").end - 1)["win_labels.total_win.amount"] == "£3.90"


@pytest.mark.parametrize(
    ("win", "tier"),
    [(1499, None), (1500, "big"), (2999, "big"), (3000, "super"), (5000, "mega"), (10_000, "epic")],
)
def test_big_win_is_a_tier_of_presentation_and_never_a_second_award(win, tier):
    timeline = play(slot_round(spin(wins=[line(win)])))
    assert [phase.details["tier"] for phase in timeline.phases if phase.name == "big_win"] == [tier] * bool(
        tier
    )
    assert bool(timeline.emitters) == bool(tier)
    assert meters(timeline, timeline.end) == (100, win, 99_900 + win)


def test_the_count_up_rises_through_its_tiers_and_a_skip_lands_on_the_amount():
    scenario = slot_round(spin(wins=[line(6000)]))
    timeline = play(scenario)
    assert names(timeline)[3:] == ["line_win", "big_win_handover", "big_win", "big_win_hold", "total_win"]
    phase = timeline.find_phase("big_win")
    shown = [texts(timeline, time) for time in range(phase.start, phase.end, 50 * MS)]
    counted = [
        (float(each["popup_amount.big_win.amount"][1:]), each["popup_title.big_win.title"]) for each in shown
    ]
    assert [amount for amount, _ in counted] == sorted(amount for amount, _ in counted)
    for amount, title in counted:
        assert title == ("MEGA WIN" if amount >= 50 else "SUPER WIN" if amount >= 30 else "BIG WIN")
    skip_ms = phase.start // MS + 500
    assert texts(play(scenario, skips_ms=[skip_ms]), skip_ms * MS)["popup_amount.big_win.amount"] == "£60.00"
    assert "big_win" not in names(play(scenario, with_rules(big_win__enabled=False)))


@pytest.mark.parametrize(
    ("reels", "expected", "resolve"),
    [
        ("Sbc abc abc bca cab", [], None),
        ("Sbc aSc abc bca cab", [2, 3, 4], "miss"),
        ("Sbc aSc abc bSa cab", [2, 3], "win"),
        ("Sbc aSc abS bca cab", [2], "win"),
        ("SbS abc abc bca caS", [1, 2, 3, 4], "win"),
        ("Sbc abc abc bca caS", [], None),
        ("Sbc SbS abc bca cab", [], None),
        ("abc abc abc SSa cab", [4], "miss"),
    ],
)
def test_anticipation_runs_from_one_missing_symbol_until_it_lands(reels, expected, resolve):
    assert anticipated(reels) == (expected, [f"anticipation_{resolve}"] if resolve else [])


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"anticipation__eligible_reels": [1, 2, 4]}, [3]),
        ({"anticipation__eligible_reels": [1, 2]}, []),
        ({"anticipation__starts_after_reel": 4}, [4]),
        ({"anticipation__required": 4}, []),
        ({"anticipation__symbol": "H1", "anticipation__required": 2}, [4]),
        ({"anticipation__source": "server_hint"}, [1, 4]),
        ({"anticipation__enabled": False}, []),
        ({"bonus": False}, []),
    ],
)
def test_each_override_changes_which_reels_anticipate(rules, expected):
    assert anticipated("Sbc aSc abc bha cab", with_rules(**rules), hint=[0, 1, 0, 0, 2])[0] == expected


def test_free_spins_have_their_own_required_count():
    def in_first_free_spin(count):
        timeline = play(bonus(), with_rules(anticipation__required_in_free_spins=count))
        return [
            phase.path
            for phase in timeline.phases
            if phase.name == "anticipation" and "spin[1]" in phase.path
        ]

    assert in_first_free_spin(3) == ["free_spin[1]/anticipation[4]"]
    assert [path[-2] for path in in_first_free_spin(2)] == ["1", "2", "3"]
    assert in_first_free_spin(0) == []


def test_the_bonus_counts_its_spins_retriggers_and_ends_on_its_own_total():
    timeline = play(bonus([line(50, 1)]))
    order = [
        name for name in names(timeline) if name in ("total_win", "retrigger") or name.startswith("bonus")
    ]
    assert order == ["total_win", "bonus_trigger", "bonus_intro", "retrigger", "total_win", "bonus_outro"]
    starts = [phase.start for phase in timeline.phases if phase.path.endswith("/spin_start")]
    assert [texts(timeline, time)["counter.value"] for time in starts] == ["1/2", "2/3", "3/3"]
    outro = timeline.find_phase("bonus_outro")
    assert texts(timeline, outro.end - 300 * MS)["popup_amount.bonus_outro.amount"] == "£4.00"
    assert (meters(timeline, outro.start), meters(timeline, timeline.end)) == (
        (100, 450, 99_900),
        (100, 450, 100_350),
    )
    assert not any(
        node.press == "play" for time in range(0, outro.end, 200 * MS) for node in timeline.frame(time)
    )
    first = names(play(bonus([line(50, 1)]), with_rules(order="trigger_first")))
    assert first.index("bonus_trigger") < first.index("line_win")


@pytest.mark.parametrize(
    ("cascade", "order"), [(True, ["line_win", "bonus_trigger"]), (False, ["bonus_trigger", "line_win"])]
)
def test_only_a_cascade_that_is_shown_comes_before_a_trigger_that_is_first(cascade, order):
    tumble = {"removed": [[0, 2], [1, 2], [2, 2]], "board": board("Sab Sab Sab bca cab")}
    steps = [{"wins": [line(70, 2)], "spin_win": 70, "tumble": tumble}]
    paid = spin(trigger=TRIGGER) | {"steps": steps, "win": 70, "total": 70}
    feature = {"kind": "free_spins", "awarded": 2, "spins": [spin(before=70)] * 2, "win": 0}
    timeline = play(slot_round(paid, feature), with_rules(order="trigger_first", cascade=cascade))
    assert [name for name in names(timeline) if name in order] == order
    shown = timeline.frame(timeline.find_phase("bonus_trigger").start)
    assert sum(getattr(node.content, "frame", "") == "S" for node in shown) == 3


def test_wilds_expand_from_left_to_right_before_the_wins():
    wild = {"name": "W", "multiplier": 3}
    expansions = [{"cell": [3, 2], "symbol": wild}, {"cell": [1, 0], "symbol": wild}]
    timeline = play(slot_round(spin("abc Wbc abc bcW cab", [line(90)], expansions=expansions)))
    paths = [phase.path for phase in timeline.phases if phase.start > 0][2:6]
    assert paths == ["wild_reveal", "wild_expand[1]", "wild_expand[3]", "line_win"]
    assert trace(timeline, "")["final"]["board"][1::2] == [["W"] * 3] * 2
    assert texts(timeline, timeline.end)["symbols.cell[3][0].value"] == "×3"


def test_a_cascade_removes_collapses_and_refills_to_the_terminal_board():
    tumble = {"removed": [[0, 2], [1, 2], [2, 2]], "board": board("hab hab hab bca cab")}
    steps = [{"wins": [line(70, 2)], "spin_win": 70, "tumble": tumble, "modifiers": {"multiplier": 2}}]
    timeline = play(slot_round(spin() | {"steps": steps, "win": 70, "total": 70}))
    cascade = ["line_win", "cascade_remove", "cascade_collapse", "cascade_refill", "modifier", "total_win"]
    assert names(timeline)[3:] == cascade

    def places(time):
        return {
            (node.content.frame, round(node.x), round(node.y))
            for node in timeline.frame(time)
            if node.layer == "symbols"
        }

    fallen = places(timeline.find_phase("cascade_collapse").end - 1)
    assert len(fallen) == 12 and fallen < places(timeline.end)
    assert trace(timeline, "")["final"]["board"][0] == ["H1", "L1", "L2"]


@pytest.mark.parametrize(
    ("scenario", "rule", "named"),
    [
        ("cascade", "cascade", "cascades"),
        ("expanding-wild", "expanding_wild", "expanding wilds"),
        ("hold-and-win", "hold_and_win", "Hold and Win"),
        ("bonus-close", "bonus", "Free spins"),
    ],
)
def test_a_module_that_is_off_is_named_and_the_totals_still_come_from_the_round(scenario, rule, named):
    on, off = trace(play(scenario), ""), trace(play(scenario, with_rules(**{rule: False})), "")
    assert not on["notices"] and named in off["notices"][0]
    assert off["final"] == on["final"]
    assert len(off["phases"]) < len(on["phases"])


def test_hold_and_win_locks_resets_collects_and_pays_a_jackpot():
    timeline = play("hold-and-win")
    wanted = [
        "hold_trigger",
        "hold_intro",
        "respin",
        "hold_lock",
        "hold_collect",
        "hold_count",
        "jackpot",
        "hold_outro",
    ]
    assert set(wanted) <= set(names(timeline))
    for phase in timeline.phases:
        if phase.name == "hold_lock":
            assert texts(timeline, phase.start)["counter.value"] == str(phase.details["left"])
    locked = [
        node for node in timeline.frame(timeline.find_phase("hold_intro").start) if ".cell_locked[" in node.id
    ]
    still = [
        node
        for node in timeline.frame(timeline.find_phase("respin").start)
        if ".symbol[" in node.id and ".cell[" in node.id
    ]
    assert {(node.x, node.y) for node in still} == {(node.x, node.y) for node in locked}


def test_a_cascades_multiplier_is_not_shown_over_hold_and_win():
    timeline = play("combined")
    shown = [texts(timeline, timeline.find_phase(name).start).values() for name in ("hold_trigger", "respin")]
    assert ["MULTIPLIER" in each for each in shown] == [True, False]


def test_a_cascade_puts_out_the_frame_of_the_wild_reel_that_it_breaks_and_of_no_other():
    expansions = [{"cell": [reel, 0], "symbol": "W"} for reel in (1, 4)]
    tumble = {"removed": [[0, 2], [1, 2], [2, 2]], "board": board("hab hWW hab bca WWW")}
    steps = [{"wins": [line(70, 2)], "spin_win": 70, "tumble": tumble}]
    paid = spin("abc Wbc abc bca Wab", expansions=expansions) | {"steps": steps, "win": 70, "total": 70}
    timeline = play(slot_round(paid))

    def frames(time):
        return {
            node.id[-8:-5]: node.alpha
            for node in timeline.frame(time)
            if re.search("_(held|release)", node.id)
        }

    removal = timeline.find_phase("cascade_remove")
    assert frames(removal.start) == {"[1]": 0.8, "[4]": 0.8}
    assert frames(removal.end - 1)["[1]"] < 0.01
    for name in ("cascade_collapse", "cascade_refill", "total_win"):
        assert frames(timeline.find_phase(name).start) == {"[4]": 0.8}, name


def test_a_free_spin_shows_its_own_multiplier_from_the_moment_that_the_reels_start():
    spins = [spin(modifiers={"multiplier": each}) for each in (5, 1, 2)]
    feature = {"kind": "free_spins", "awarded": 3, "spins": spins, "win": 0}
    timeline = play(slot_round(spin("Sbc Sbc Sbc bca cab", trigger=TRIGGER), feature))
    for name in SPIN:
        starts = [timeline.find_phase(f"free_spin[{number}]/{name}").start for number in (1, 2, 3)]
        assert [texts(timeline, time)["multiplier.value"] for time in starts] == ["×5", "×1", "×2"]
