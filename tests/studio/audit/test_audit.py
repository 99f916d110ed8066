"""The audit's answers, against what `trace` says of each round."""

import json
import multiprocessing
import random
from collections import Counter
from dataclasses import replace

import pytest

from studio.audit import words
from studio.audit.pick_outputs import capture_jobs, new_scenarios
from studio.audit.printing import as_data, as_lines
from studio.audit.run import audit_rounds
from studio.audit.terms import Terms
from studio.base import bulk
from studio.base.errors import InputError
from studio.flow.build import UnseenTimeline, build_timeline
from studio.flow.trace import trace
from studio.play.round_file import open_round_file
from studio.project.edits import edited
from studio.project.market_library import market_named
from studio.rounds.covering import covering
from tests.books import bonus, book, event, paying, publish, reveal, simple, weigh, write_lines
from tests.hedgeem import record
from tests.outside import shared
from tests.samples import rule_path, sample, sample_root, take_of
from tests.spun_books import spun


def audited(path, project=None, market=None, mode=None, **terms):
    project = project or sample("slot")
    return audit_rounds(path, Terms(project, market and market_named(project, market), **terms), mode)


def traced(path, project, mode=None, **options):
    file = open_round_file(path, project.settings, mode)
    takes = ((entry.id, take_of(project, file.scenario(entry), **options)) for entry in file.entries())
    return {key: trace(build_timeline(project, take), key) for key, take in takes}


def length_of(line):
    return line["phases"][-1]["start_ms"]


def shown_by(line):
    phases = {("phase", each["name"]) for each in line["phases"]}
    return phases | {("tier", each["tier"]) for each in line["phases"] if "tier" in each}


def ids_of(report, rule):
    return [case.round.id for each in report.findings if each.rule == rule for case in each.cases]


def with_a_last_step(step):
    steps = [*sample("slot").flow.routines["round"].steps, step]
    return edited(sample("slot"), {("flow", "routines", "round", "steps"): steps})


def random_books(chance, count):
    """Many are repeats but for their id."""
    for number in range(count):
        reels = [" ".join(chance.choices(["L1", "H1", "S"], [8, 1, 2], k=4)) for _ in range(3)]
        payout = chance.choice([0, 0, 40, 100, 101, 1499, 1500, 3000, 12_000])
        spin = [
            reveal(reels) if chance.random() < 0.6 else reveal(),
            *(paying(payout, payout) * bool(payout)),
        ]
        own = [event("mystery")] * (chance.random() < 0.05)
        yield bonus(number) if chance.random() < 0.1 else book(*spin, *own, payout=payout, book_id=number)


def assert_agrees(report, lines, weights):
    (mode,), total = report.modes, sum(weights.values())
    lengths = {key: length_of(line) for key, line in lines.items()}
    assert mode.rounds == len(lines)
    assert (mode.shortest_ms, mode.longest_ms) == pytest.approx(
        (min(lengths.values()), max(lengths.values())), abs=0.01
    )
    mean = sum(weights[key] * lengths[key] for key in lines) / total
    assert mode.average_ms == pytest.approx(mean, abs=0.01)
    assert sum(bar.chance for bar in mode.lengths) == pytest.approx(1)
    expected = Counter()
    for key, line in lines.items():
        expected.update(dict.fromkeys(shown_by(line), weights[key] / total))
    bars = {(kind, bar.name): bar for kind in ("phase", "tier") for bar in mode.seen[kind] if bar.example}
    assert {key: bar.chance for key, bar in bars.items()} == pytest.approx(dict(expected))
    assert all(key in shown_by(lines[bar.example.id]) for key, bar in bars.items())
    assert {each for pick in report.picks for each in shown_by(lines[pick.round.id])} == expected.keys()
    (longest,) = [pick for pick in report.picks if "longest" in pick.why]
    assert lengths[longest.round.id] == max(lengths.values())
    with_notices = {
        case.round.id for each in report.findings for case in each.cases if "cycle" not in each.rule
    }
    assert with_notices - {*ids_of(report, "celebrated-loss")} <= {
        key for key in lines if lines[key]["notices"]
    }
    assert {key for key in lines if lines[key]["notices"]} <= with_notices


@pytest.mark.parametrize("seed", range(3))
def test_it_says_what_trace_says_of_each_round(tmp_path, seed):
    chance, fast = random.Random(seed), seed == 1
    project = edited(sample("slot"), {("timing", "phases", "spin_loop", "durations", "least_ms"): 100 * seed})
    weights = {str(number): chance.choice([0, 1, 50, 10**12]) for number in range(120)}
    if seed == 2:
        weights = dict(chance.sample([*weights.items()], len(weights)))
    game = weigh(publish(tmp_path / "game", base=(1, [*random_books(chance, 120)])), "base", weights)
    report, lines = audited(game, project, "gb", fast=fast), traced(game, project, fast=fast)
    assert_agrees(report, lines, weights)
    short = [key for key, line in lines.items() if length_of(line) < 2500]
    (finding,) = [each for each in report.findings if each.rule == "short-cycle"]
    assert [case.round.id for case in finding.cases] == short
    assert 0 < len(short) < len(lines)


@pytest.mark.parametrize("game", ["scatter", "expwilds"])
def test_real_books_too(game):
    path = shared(f"rounds/slot/{game}")
    report, lines = audited(path, mode="base"), traced(path, sample("slot"), "base")
    assert_agrees(report, lines, dict.fromkeys(lines, 1))
    assert not report.findings


def test_each_mode_has_the_five_that_reviewers_ask_for(tmp_path):
    capped = book(reveal(), *paying(9000, 9000), event("wincap", amount=9000), payout=9000, book_id=5)
    base = [bonus(0), simple(1, 40), simple(2, 2000), simple(3), simple(4, 300), capped]
    report = audited(publish(tmp_path / "game", base=(1, base), bought=(80, [bonus(0), simple(1, 8100)])))
    picked = {
        (pick.round.mode, why.lower()): pick.round.id for pick in report.picks for why in pick.why.split("; ")
    }
    wanted = ("a loss", "a normal win", "a big win", "the win cap", "a bonus trigger")
    assert [picked["base", why] for why in wanted] == ["3", "4", "2", "5", "0"]
    assert [picked.get(("bought", why)) for why in wanted] == ["0", "1", "1", None, "0"]
    assert report.rounds == 8 and report.notes == [
        "bought: No round is the win cap, which Stake's reviewers ask for."
    ]


def test_the_deepest_cascade_is_picked():
    path = shared("rounds/slot/cluster")
    depths = {}
    for entry in open_round_file(path, sample("slot").settings).entries():
        spins = " ".join(each.type for each in entry.outlines).split("reveal")
        depths[entry.id] = max(spin.count("tumbleBoard") for spin in spins)
    (pick,) = [each for each in audited(path, mode="base").picks if "deepest" in each.why]
    assert depths[pick.round.id] == max(depths.values())
    assert f"{max(depths.values())} tumbles" in pick.why


def test_odds_and_averages_follow_the_lookup_table(tmp_path):
    game = publish(tmp_path / "game", base=(1, [simple(0), simple(1, 20_000), simple(2, 2000)]))
    report = audited(weigh(game, "base", {0: 40_999, 1: 1, 7: 5}), market="de")
    printed = [line.strip(" █") for line in as_lines(report)]
    assert {"Epic Win, 1 in 41,000 spins", "Big Win, never dealt", "spin_start, every spin"} <= {*printed}
    assert "Never seen: Super Win, Mega Win" in printed
    assert "no line for 1 round" in report.notes[0] and "leave out 1 line" in report.notes[1]
    assert [each.mode for each in report.findings if each.rule == "short-cycle"] == ["base"]
    even = audited(weigh(game, "base", {0: 1, 1: 1, 2: 1}), market="de")
    assert even.modes[0].average_ms > 5000 and all(each.rule != "short-cycle" for each in even.findings)


@pytest.mark.parametrize(
    ("table", "message"),
    [({0: "many"}, "line 1|weight to none"), ({5: 1}, "weight to none"), ({0: -1}, "line 1")],
)
def test_a_lookup_table_of_no_use_is_refused(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        audited(weigh(publish(tmp_path / "game", base=(1, [simple(0)])), "base", table))


def test_unreadable_books_and_flow_faults_are_findings(tmp_path):
    project = with_a_last_step({"set": {"message": "100 / payout"}})
    books = simple(0), '{"id": 1, ', book(reveal(), payout=-1, book_id=2), simple(3, 50), simple(4)
    data = as_data(audited(write_lines(tmp_path / "a.jsonl", *books), project))
    fault, unreadable = data["findings"]
    assert data["rounds"] == 3
    assert (fault["rule"], fault["ids"]) == ("flow-fault", ["0", "4"])
    assert "divides by 0" in fault["details"]["4"]
    assert (unreadable["rule"], unreadable["ids"]) == ("unreadable-round", ["line 2", "2"])
    assert unreadable["details"]["2"].startswith("line 3: needs a finalWin")


def test_rounds_that_differ_only_in_their_id_differ_to_a_flow_that_reads_it(tmp_path):
    project = with_a_last_step({"when": "round.id == '2'", "phase": "no_win", "steps": [{"wait": 9000}]})
    report = audited(write_lines(tmp_path / "a.jsonl", *map(simple, range(4))), project)
    assert report.modes[0].longest_ms - report.modes[0].shortest_ms == 9000
    assert report.picks[0].round.id == "2"


@pytest.mark.parametrize(
    "condition",
    [
        "false",
        "round.spin.board[0][0].name == 'L5'",
        "text(symbol_at([1, 1])) == 'L5'",
        "get(reels.board[2][0], 'name') == 'L5'",
        "round.spin.board[0][0] == round.spin.board[0][1]",
        "any(each.multiplier for reel in round.spin.board for each in reel)",
        "len(reels.bonus_cells) == 1",
    ],
)
def test_books_that_differ_only_in_symbols_differ_to_a_flow_that_looks_at_them(tmp_path, condition):
    project = with_a_last_step({"when": condition, "phase": "jackpot", "steps": [{"wait": 900}]})
    chance = random.Random(condition)
    path = write_lines(tmp_path / "a.jsonl", *(spun(chance, number, number % 9 == 0) for number in range(45)))
    lines = traced(path, project)
    assert_agrees(audited(path, project), lines, dict.fromkeys(lines, 1))
    assert (
        condition == "false"
        or 0 < sum(("phase", "jackpot") in shown_by(each) for each in lines.values()) < 45
    )


def test_anticipation_of_a_named_symbol_and_a_broken_symbol_tell_books_apart(tmp_path):
    project = edited(sample("slot"), {rule_path("anticipation.symbol"): "L5"})
    chance = random.Random(3)
    books = [spun(chance, number, False) for number in range(20)]
    lines = traced(write_lines(tmp_path / "a.jsonl", *books), project)
    broken = json.loads(json.dumps(books[0])) | {"id": "x"}
    broken["events"][0]["board"][0][0] = {"name": ""}
    report = audited(write_lines(tmp_path / "b.jsonl", *books, broken), project)
    assert ids_of(report, "unreadable-round") == ["x"]
    assert_agrees(replace(report, findings=[]), lines, dict.fromkeys(lines, 1))
    assert 0 < {bar.name: bar.chance for bar in report.modes[0].seen["phase"]}["anticipation"] < 1


@pytest.mark.parametrize("template", ["slot", "cards", "wheel"])
def test_a_round_is_the_same_unseen(template):
    project, chance = sample(template), random.Random(template)
    for name in project.scenarios:
        skips = [chance.randrange(6000) for _ in range(chance.randrange(3))]
        take = take_of(project, name, skips, fast=chance.random() < 0.3)
        seen, unseen = build_timeline(project, take), UnseenTimeline(project, take)
        assert unseen.phases == seen.phases
        assert trace(unseen, name) == trace(seen, name)


def test_a_finding_counts_all_its_rounds_and_lists_the_first_thousand(tmp_path):
    books = [
        book(reveal(), event(f"odd{max(number - 1100, 0)}"), payout=0, book_id=number)
        for number in range(1130)
    ]
    first, *others = audited(write_lines(tmp_path / "a.jsonl.zst", *books)).findings
    assert first.count == 1101 and [case.round.id for case in first.cases] == [*map(str, range(1000))]
    assert len(others) == 20 and sum(each.count for each in others) == 29


def test_card_records_get_a_bet_and_own_rounds_need_none(tmp_path):
    cards = audited(write_lines(tmp_path / "a.jsonl", record("a"), record("b")), sample("cards"))
    assert {bar.name: bar.chance for bar in cards.modes[0].seen["phase"]}["win"] == 1
    assert cards.scenario(cards.picks[0].round).bets
    wheel = sample("wheel")
    rounds = [each.round.model_dump(mode="json") | {"id": name} for name, each in wheel.scenarios.items()]
    lines = traced(path := write_lines(tmp_path / "b.jsonl", *rounds), wheel)
    assert_agrees(audited(path, wheel), lines, dict.fromkeys(lines, 1))


def test_picks_replace_no_scenario_and_no_video(tmp_path):
    project = sample("slot")
    report = audited(write_lines(tmp_path / "a.jsonl", simple(0), simple(1, 2000), simple(2, 3000)))
    added = new_scenarios(report, project)
    assert len(added) == len(report.picks) == 3 and added.keys().isdisjoint(project.scenarios)
    assert not new_scenarios(report, edited(project, {("scenarios", name): added[name] for name in added}))
    (tmp_path / "loss.mp4").touch()
    jobs = capture_jobs(report, sample_root("slot"), project, tmp_path)
    assert sorted(job.output.name for job in jobs) == ["longest.mp4", "loss_2.mp4", "normal-win.mp4"]


def test_where_it_cannot_fork_the_answers_are_the_same(tmp_path, monkeypatch):
    path = write_lines(tmp_path / "a.jsonl", *random_books(random.Random(5), 60))
    forked = json.dumps(as_data(audited(path, market="gb")))
    monkeypatch.setattr(bulk, "_CAN_FORK", False)
    assert json.dumps(as_data(audited(path, market="gb"))) == forked


def test_cancelling_leaves_no_process(tmp_path):
    def progress(done, total):
        assert 0 < done <= total
        if done > 100:
            raise KeyboardInterrupt

    path, before = (
        write_lines(tmp_path / "a.jsonl", *map(simple, range(3000))),
        multiprocessing.active_children(),
    )
    with pytest.raises(KeyboardInterrupt):
        audit_rounds(path, Terms(sample("slot")), None, progress)
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize("seed", range(20))
def test_a_covering_shows_everything_and_has_none_to_spare(seed):
    chance = random.Random(seed)
    examples = {each: frozenset({each, *chance.sample(range(30), chance.randrange(8))}) for each in range(30)}
    given = frozenset(chance.sample(range(30), 3))
    chosen = [*covering(examples, lambda each: each, [given]).values()]
    assert given.union(*chosen) == {*range(30)}
    assert all(len(given.union(*chosen[:at], *chosen[at + 1 :])) < 30 for at in range(len(chosen)))


@pytest.mark.parametrize(
    ("chance", "said"),
    [(1, "every spin"), (0.9999, "99% of spins"), (0.4, "1 in 2.5 spins"), (1 / 412, "1 in 412 spins")],
)
def test_odds_in_words(chance, said):
    assert words.one_in(chance, sample("slot")) == said
