from itertools import islice

import pytest

from studio.audit.game_length import cycle_ms
from studio.audit.market_rules import average_breaches, breaches, project_breaches
from studio.checks.registry import RULES, Checker
from studio.documents.write import write_document
from studio.play.played_scenarios import scenario_timelines
from studio.play.round_file import open_round_file
from studio.project.edits import ABSENT, edited
from studio.project.media import Media
from studio.project.settings import TEMPLATES
from tests.markets import MARKET, market, obeying, sample_in
from tests.outside import shared
from tests.own_flows import ROUND, coin_toss
from tests.samples import played, sample, sample_root


def messages(timeline, rule, name="gb"):
    found = breaches(timeline, market(name))
    return [cause.words for each in found if each.rule == rule for cause in each.causes]


def media_of(project):
    return Media(sample_root(project.settings.template), project.assets.assets)


def with_rows(project, *rows):
    numbered = ({"id": f"extra_{number}"} | row for number, row in enumerate(rows))
    return edited(project, {("timing", "cues"): [*project.timing.cues, *numbered]})


def toss(least_ms, *rows, skippable=None, payout=100):
    """A studio's own flow, with no reels."""
    changes = {
        (*ROUND, 1, "choose", 0, "when"): "payout > 0",
        ("scenarios", "heads", "round", "payout"): payout,
        ("timing", "phases", "toss", "durations", "least_ms"): least_ms,
        ("timing", "phases", "paid", "skippable_after_ms"): skippable,
        ("flow", "phases", "toss", "durations"): {"least_ms": {"fast": True}},
    }
    return played("heads", with_rows(edited(coin_toss(), changes), *rows))


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_sample_has_findings_until_great_britain_is_chosen(template):
    free, chosen = sample(template), sample_in(template)
    assert [each.rule for each in project_breaches(free, market())] == ["fast-play", "slam-stop"]
    celebrated = [
        name for name, each in scenario_timelines(free).items() if messages(each, "celebrated-loss")
    ]
    assert celebrated == ["small-return"]
    assert not [each for each in Checker().findings(chosen, media_of(chosen)) if each.severity != "note"]


def test_the_least_length_is_met_to_the_millisecond():
    """The game is no slot, so it needs 5 s, and its win takes 500 ms."""
    assert cycle_ms(toss(4500)) == 5000 and not messages(toss(4500), "short-cycle")
    assert messages(toss(4499), "short-cycle") and not messages(toss(4499), "hurried-cycle")


def test_the_fastest_way_that_the_market_allows_counts():
    assert "every skip" in messages(toss(4500, skippable=499), "hurried-cycle")[0]
    assert not messages(toss(4500, skippable=499), "short-cycle")
    assert not messages(toss(5000, skippable=0), "hurried-cycle")
    assert "Fast Play" in messages(toss(4998), "hurried-cycle", "se")[0]
    assert not messages(toss(5000), "hurried-cycle", "se")
    slow_reels = edited(sample("slot"), {("timing", "phases", "reel_stop", "durations", "gap_ms"): 400})
    assert not messages(played("no-win", slow_reels), "hurried-cycle")
    assert messages(played("no-win", slow_reels), "hurried-cycle", "ontario")


@pytest.mark.parametrize("scenario", ["line-win", "big-win", "cascade"])
def test_the_reckoned_fastest_game_is_what_tapping_gives(scenario):
    unheld = edited(sample_in("slot"), {(*MARKET, "length", "slot_ms"): 0})
    tapped = cycle_ms(played(scenario, unheld, skips_ms=range(0, 9000, 2)))
    for least_ms, is_short in ((int(tapped) - 30, False), (int(tapped) + 1, True)):
        length = market().length.model_copy(update={"slot_ms": least_ms})
        found = breaches(played(scenario, sample("slot")), market().model_copy(update={"length": length}))
        assert bool(found) == is_short


def test_an_average_is_judged_over_rounds_and_not_in_one():
    assert not breaches(played("no-win", sample("slot")), market("de"))
    assert "4.99 s" in average_breaches(sample("slot"), market("de"), 4999)[0].message
    assert not average_breaches(sample("slot"), market("de"), 5000)
    assert not average_breaches(sample("slot"), market("gb"), 1000)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"anchor": "paid.start", "action": "play_sound", "target": "big_win"}, "a win's sound, 'big_win'"),
        ({"anchor": "paid.end", "action": "start_emitter", "target": "coin_spill"}, "particles"),
        ({"anchor": "paid.start", "action": "play_clip", "target": "title", "clip": "big_win"}, "tiers"),
        ({"anchor": "paid.start", "action": "play_clip", "target": "title", "clip": "total_win"}, None),
        ({"anchor": "toss.start", "action": "play_sound", "target": "spin_start"}, None),
    ],
)
def test_an_own_flow_is_judged_by_what_it_presents(row, words):
    found = messages(toss(5000, row), "celebrated-loss")
    assert [words in each for each in found] == [True] * bool(words)
    assert not messages(toss(5000, row, payout=101), "celebrated-loss")
    assert not messages(toss(5000, row | {"when": {"returns": "above_stake"}}), "celebrated-loss")
    assert not messages(toss(5000, row), "celebrated-loss", "se")


def test_a_row_for_a_win_tier_is_a_wins_in_any_phase():
    row = {"anchor": "reel_stop.end", "action": "play_sound", "target": "tick", "when": {"tiers": ["small"]}}
    project = with_rows(sample_in("slot"), row)
    assert len(messages(played("small-return", project), "celebrated-loss")) == 1
    assert not messages(played("no-win", project), "celebrated-loss")


def test_a_sound_of_its_own_is_allowed_if_it_is_brief_and_distinct():
    def found(key):
        row = {"anchor": "returned.start", "action": "play_sound", "target": key}
        project = with_rows(sample_in("slot"), row)
        return [each.message for each in RULES["celebrated-loss"].run(project, media_of(project))]

    assert found("reel_stop") == []
    assert "a win's sound, 'total_win'" in found("total_win")[0]
    assert "'bonus_music' lasts over 1 s" in found("bonus_music")[0]


def test_win_lines_must_be_brief():
    for all_ms, count in ((3000, 0), (3001, 1)):
        project = edited(sample_in("slot"), {("timing", "phases", "line_win", "durations", "all_ms"): all_ms})
        assert len(messages(played("small-return", project), "celebrated-loss")) == count


def test_only_the_symbols_that_won_count():
    """L2 wins, and only H1, H2, W and S keep a clip with light."""
    plain = edited(sample("slot"), {("symbols", "default", "win"): "symbol_idle"})
    lit = edited(plain, {("symbols", "rows", 0, "symbol"): "L2"})
    for project, expected in ((plain, False), (lit, True)):
        found = messages(played("small-return", project), "celebrated-loss")
        assert any("symbols' clips" in each for each in found) == expected


def test_check_shows_where_and_its_fix_mends_the_row():
    row = {"anchor": "line_win.start", "action": "start_emitter", "target": "coin_spill"}
    project = with_rows(sample_in("slot"), row)
    (finding,) = RULES["celebrated-loss"].run(project, media_of(project))
    phase = played("small-return", project).find_phase("line_win")
    assert finding.moment[:2] == ("small-return", phase.start)
    mended = edited(project, finding.fixes[0].changes)
    assert not RULES["celebrated-loss"].run(mended, media_of(mended))
    assert played("line-win", mended).emitters


def test_check_says_when_no_scenario_has_such_a_return():
    without = edited(sample_in("cards"), {("scenarios", "small-return"): ABSENT})
    assert len(RULES["no-small-return"].run(without, media_of(without))) == 1
    assert not RULES["no-small-return"].run(edited(without, {MARKET: None}), media_of(without))


def test_the_document_gives_the_rules_with_their_sources(tmp_path):
    project = edited(obeying(sample("cards")), {(*MARKET, "about"): "<script>x</script>"})
    write_document(sample_root(), project, tmp_path / "flow.html")
    page = (tmp_path / "flow.html").read_text("utf-8")
    for words in (
        "5000 ms</span> after the last",
        "RTS 14E, read only as others",
        "hole, flop, turn",
        "not legal",
    ):
        assert words in page
    assert "<script>x" not in page and "complian" not in page and ">Fast Play<" not in page


@pytest.mark.parametrize(
    ("game", "mode"), [("lines", "bonus"), ("cluster", "base"), ("expwilds", "superspin")]
)
def test_real_books_are_celebrated_losses_just_where_they_pay_no_more_than_they_cost(game, mode):
    file = open_round_file(shared(f"rounds/slot/{game}"), sample("slot").settings, mode)
    flagged = 0
    for scenario in map(file.scenario, islice(file.entries(), 40)):
        found = messages(played(scenario, sample("slot")), "celebrated-loss")
        flagged += bool(found)
        if scenario.round.payout:
            assert bool(found) == (scenario.round.payout <= scenario.round.cost)
        assert not breaches(played(scenario, sample_in("slot")), market())
    assert flagged
