"""Decisions that go through the review page, in real Chromium, and back into the project."""

import random
from itertools import permutations

import pytest

from studio.references.add_version import Target
from studio.references.outside_versions import add_file
from studio.references.review import approve, request_changes
from studio.references.store import record_path
from tests.ui.handoff.reviewing import APPROVE, NEXT, OBJECT, Reviewing, video

PRESSED = ("count", "#verdicts [aria-pressed=true]")


@pytest.fixture
def game(tmp_path):
    return Reviewing(tmp_path)


def in_every_order(game, *names):
    """The reference, and the last import, after each order of the files and then one of them again."""
    path = record_path(game.root, game.id)
    before = path.read_bytes()
    for order in permutations(names):
        path.write_bytes(before)
        *_, last = map(game.take, order)
        reference = game.reference
        assert game.take(order[0]).added == [] and game.reference == reference
        yield reference, last


def test_each_option_keeps_its_own_decision_and_comment(game):
    game.capture(500, option="heavy")
    game.capture(380, option="light")
    game.send()
    heavy, light = ("click", "#option [value='2']"), ("click", "#option [value='3']")
    seen = game.work(
        *[heavy, ("fill", "#comment", "too heavy"), OBJECT],
        *[light, ("value", "#comment"), PRESSED, ("double", "[value=approved]")],
        *[heavy, ("value", "#comment"), game.save("a"), APPROVE, light, ("text", "#caveat"), game.save("b")],
    )
    assert seen == ["", 0, "too heavy", "v2 (heavy) will be used: you approved it last."]
    game.take("a")
    decisions = [(each.version, each.verdict, each.comment) for each in game.reference.decisions]
    assert decisions == [(2, "changes-requested", "too heavy"), (3, "approved", "")]
    assert (game.reference.status, game.reference.approved.number) == ("approved", 3)
    game.take("b")
    assert game.reference.approved.number == 2


def test_an_objection_stands_until_someone_who_has_seen_it_decides(game):
    game.send()
    game.work(("fill", "#comment", "Too slow"), OBJECT, game.save("sam"), by="Sam")
    game.work(APPROVE, game.save("pat"))
    for reference, last in in_every_order(game, "sam", "pat"):
        assert (reference.status, len(reference.decisions)) == ("candidate", 2)
        assert "disputed: Sam requested changes to v1: “Too slow”; Pat approved v1" in last.notices[0]
    game.send()
    asked, pressed = game.work(("text", "#requests"), PRESSED, APPROVE, game.save("again"))
    assert "Too slow" in asked and "Pat approved v1" in asked and pressed == 0
    assert game.take("again").notices == [] and game.reference.status == "approved"


def test_an_approval_from_an_earlier_page_has_not_seen_what_the_new_page_shows(game):
    game.send()
    game.work(APPROVE, ("fill", "#draft", "Never saved"))
    request_changes(game.root, game.id, "Sam")
    game.send(game.id)
    pressed, caveat = game.work(PRESSED, ("text", "#caveat"), game.save("a"), APPROVE, game.save("b"))
    assert pressed == 0 and "before seeing Sam's request" in caveat
    game.take("a")
    assert (game.reference.status, game.reference.notes[0].text) == ("candidate", "Never saved")
    game.take("b")
    assert game.reference.status == "approved"


def test_a_change_of_mind_arrives_once_in_any_order_of_files(game):
    game.send()
    game.work(
        *[
            ("fill", "#draft", "Wrong"),
            ("click", "#add"),
            NEXT,
            ("fill", "#draft", "Tpyo"),
            ("click", "#add"),
        ],
        *[("fill", "#comment", "Good"), APPROVE, game.save("a")],
        *[("click", "#undecide"), ("double", ".note :text('Remove')"), game.save("b")],
        *[("click", ".note :text('Edit')"), ("fill", "#draft", "Typo"), ("click", "#add")],
        *[("fill", "#comment", "Not sure"), game.save("c")],
    )
    for reference, _ in in_every_order(game, "a", "b", "c"):
        assert (reference.status, reference.waits) == ("candidate", True)
        assert sorted((each.frame, each.text) for each in reference.notes) == [(0, "Not sure"), (1, "Typo")]


def test_an_edited_comment_keeps_its_decision_and_a_withdrawn_decision_uncovers_the_one_before(game):
    request_changes(game.root, game.id, "Sam")
    game.send(game.id)
    game.work(
        *[APPROVE, game.save("a"), ("fill", "#comment", "Fine as it is"), game.save("b")],
        *[("click", "#undecide"), game.save("c")],
    )
    for reference, _ in in_every_order(game, "a", "b"):
        assert (reference.approval.comment, reference.notes) == ("Fine as it is", [])
    assert "withdrew the approval" in "".join(game.take("c").added)
    assert [each.by for each in game.reference.standing.objections] == ["Sam"]


def test_a_page_that_is_sent_again_shows_the_project_s_state(game):
    game.send()
    game.work(("fill", "#draft", "Once"), APPROVE, game.save("a"))
    game.take("a")
    request_changes(game.root, game.id, "Sam", "On second thoughts")
    game.send(game.id)
    notes, pressed, status, asked = game.work(
        ("texts", ".note p"), PRESSED, ("text", "#status"), ("text", "#requests")
    )
    assert (notes, pressed, status) == (["Once"], 0, "0 of 1 decided.") and "On second thoughts" in asked


def test_a_request_can_be_checked_against_the_version_it_was_about_and_the_real_game(game, monkeypatch):
    approve(game.root, game.id, "Sam")
    game.capture(950)
    request_changes(game.root, game.id, "Sam", "Too heavy")
    game.capture(420)
    (build := game.folder / "build.mp4").write_bytes(video(60))
    add_file(game.root, game.project, Target("win", game.id), build, "implementation capture")
    game.send()
    look = [("text", "#other figcaption"), ("reds",), ("text", "#changes")]
    asked, *seen = game.work(
        ("text", "#requests"), *look, ("choose", "#against", "1"), *look, ("choose", "#against", "4"), *look
    )
    captions, reds, changes = seen[::3], seen[1::3], seen[2::3]
    assert "Sam requested changes to v2" in asked and "Too heavy" in asked
    assert [each.split(",")[0] for each in captions] == [
        "Sent back v2",
        "Last approved v1",
        "Recording of the real game v4",
    ]
    assert [[round(red, -1) for red in pair] for pair in reds] == [[150, 20], [100, 20], [60, 20]]
    assert "gravityY 950 → 420" in changes[0] and "gravityY 300 → 420" in changes[1]

    monkeypatch.setattr("studio.handoff.review_page.MAX_BYTES", len(video(420)) * 3 // 2)
    game.send()
    assert "too large for this page" in game.work(("text", "#other"))[0]


def random_work(game, by, chance):
    """Steps that end in a save, the names of the saves, and the reviewer's last word and notes."""
    steps, saves, notes, verdict, comment = [], [], {}, None, ""
    for turn in range(30):
        text, old = f"{by} {turn}.", chance.choice([None, *notes])
        card = f".note:has(p:text-is('{old}'))"
        match (
            "save" if turn == 29 else chance.choice(["note", "edit", "remove", "comment", "decide", "save"])
        ):
            case "edit" if old:
                notes[text] = notes.pop(old)
                steps += [("click", f"{card} :text('Edit')"), ("fill", "#draft", text), ("click", "#add")]
            case "remove" if old:
                del notes[old]
                steps.append(("click", f"{card} :text('Remove')"))
            case "comment":
                steps.append(("fill", "#comment", comment := chance.choice([text, ""])))
            case "decide":
                verdict = chance.choice(["approved", "changes-requested", *([None] if verdict else [])])
                steps.append(("click", f"[value={verdict}]" if verdict else "#undecide"))
            case "save" if notes or verdict or saves:
                saves.append(f"{by}{turn}")
                steps += [game.save(saves[-1]), ("click", "#dismiss")]
            case _:
                notes[text] = chance.randrange(20)
                steps += [("fill", "#scrub", str(notes[text])), ("fill", "#draft", text), ("click", "#add")]
    return steps, saves, (verdict, comment), notes | ({comment: 0} if comment and not verdict else {})


def test_random_work_ends_as_each_reviewer_left_it_whichever_earlier_files_arrive(game):
    chance, words, notes, saves = random.Random(11), {}, {}, []
    game.send()
    for by in ("Sam", "Pat"):
        steps, names, words[by], written = random_work(game, by, chance)
        game.work(*steps, by=by)
        notes |= written
        saves.append(names)
    path = record_path(game.root, game.id)
    before = path.read_bytes()
    for _ in range(8):
        path.write_bytes(before)
        files = [name for *earlier, last in saves for name in (last, *chance.choices(earlier, k=3))]
        for name in chance.sample(files, len(files)):
            game.take(name)
        reference = game.reference
        assert sorted((each.text, each.frame) for each in reference.notes) == sorted(notes.items())
        counted = [each for each in reference.decisions if each.id not in reference.withdrawn]
        assert sorted((each.by, (each.verdict, each.comment)) for each in counted) == sorted(
            (by, word) for by, word in words.items() if word[0]
        )
        assert (reference.status == "approved") == ({each.verdict for each in counted} == {"approved"})
