import pytest

from studio.base.errors import InputError
from studio.base.time import to_ms
from studio.play.lengths.phase_length import phase_lengths
from studio.project.changes.tiers import TIERS, add_tier, move_tier, remove_tier, rename_tier
from studio.project.edits import edited
from studio.project.upgrade.steps import upgraded
from tests.clip_making import keys
from tests.samples import sample
from tests.studio.flow.slot_rounds import line, names, play, slot_round, spin, texts


def after(project, change, *arguments):
    return edited(project, change(project, *arguments))


def with_sound(project, **row):
    fields = {"id": "gong", "anchor": "big_win.start", "action": "play_sound", "target": "lock"} | row
    return edited(project, {("timing", "cues", len(project.timing.cues)): fields})


def won(project, amount):
    return play(slot_round(spin(wins=[line(amount)])), project)


def gongs(timeline):
    """From the count's start."""
    start = timeline.find_phase("big_win").start
    return [to_ms(cue.start - start) for cue in timeline.sounds if cue.row == "gong"]


def test_a_fifth_tier_has_its_title_its_mark_and_its_time():
    project = after(after(sample("slot"), add_tier), rename_tier, "new_tier", "legend")
    project = edited(project, {(*TIERS, "legend", "title"): "LÉGENDAIRE"})
    project = with_sound(project, anchor="big_win.reached_legend")
    timeline = won(project, 25_000)
    hold = timeline.find_phase("big_win_hold")
    assert hold.details["tier"] == "legend" and "LÉGENDAIRE" in texts(timeline, hold.start).values()
    assert gongs(timeline) == [3500 + 4 * 2500] and gongs(won(project, 19_999)) == []
    assert phase_lengths(project)["big_win"].lines()[-1] == "16000 ms above 200×"


def test_a_row_for_the_top_tier_goes_on_playing_for_the_wins_that_a_new_tier_takes():
    project = after(with_sound(sample("slot"), when={"tiers": ["epic"]}), add_tier)
    assert [gongs(won(project, amount)) for amount in (5000, 10_000, 20_000)] == [[], [0], [0]]


def test_rows_and_tracks_follow_a_tier_that_is_renamed():
    project = with_sound(sample("slot"), anchor="big_win.reached_super", when={"tiers": ["super"]})
    layer = next(iter(project.clips["big_win"].layers))
    project = edited(project, {("clips", "big_win", "tracks", f"{layer}.angle@reached_super"): keys((0, 9))})
    project = after(project, rename_tier, "super", "huge")
    assert gongs(won(project, 3500)) == [3500 + 2500]
    assert f"{layer}.angle@reached_huge" in project.clips["big_win"].tracks


def test_a_tier_is_not_removed_from_under_a_row_that_would_then_always_play():
    with pytest.raises(InputError, match="only for mega first: gong"):
        remove_tier(with_sound(sample("slot"), when={"tiers": ["mega"]}), "mega")
    project = after(with_sound(sample("slot"), when={"tiers": ["mega", "epic"]}), remove_tier, "mega")
    assert [gongs(won(project, amount)) for amount in (6000, 10_000)] == [[], [0]]


def test_with_no_tier_there_is_no_big_win():
    assert "big_win" not in names(won(edited(sample("slot"), {TIERS: {}, ("timing", "cues"): []}), 50_000))


def test_tiers_rise_and_rows_name_only_real_ones():
    with pytest.raises(InputError, match="above the one before"):
        move_tier(sample("slot"), "big", 30)
    with pytest.raises(InputError, match="no tier 'huge'; the project has none, small, big"):
        with_sound(sample("slot"), when={"tiers": ["huge"]})


@pytest.mark.parametrize(
    ("rules", "bets"), [({}, [15, 30, 50, 100]), ({"big_win": {"super": 22.5}}, [15, 22.5, 50, 100])]
)
def test_format_1_has_its_four_whatever_it_left_out(rules, bets):
    files = upgraded({"winstage.json": {"template": "slot", "slot": rules}})
    tiers = files["winstage.json"]["big_win"]["tiers"]
    assert [(name, tier["bets"]) for name, tier in tiers.items()] == [
        *zip(("big", "super", "mega", "epic"), bets, strict=True)
    ]
