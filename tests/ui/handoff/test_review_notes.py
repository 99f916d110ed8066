"""Notes, drawings and the layout of the review page, in real Chromium."""

import pytest
from PIL import Image

from studio.references.add_version import Target
from studio.references.history import Drawn
from studio.references.outside_versions import add_file
from studio.references.replay import Span
from studio.references.review import add_note
from tests.handing_off import PHONE
from tests.referencing import recipe_of, recorded
from tests.ui.handoff.reviewing import APPROVE, NEXT, Reviewing, video

CANVAS, ADD = "#candidate canvas", ("click", "#add")
SCREENS = pytest.mark.parametrize("browser", [{}, PHONE], ids=["desktop", "phone"])


@pytest.fixture
def game(tmp_path):
    return Reviewing(tmp_path)


def test_a_draft_stays_on_its_frame_until_it_is_moved(game):
    game.send()
    wander = [("click", "#play"), ("until", "document.querySelector('video').currentTime > 0.8")]
    named = game.work(
        *[NEXT, NEXT, ("fill", "#draft", "Third"), *wander, ("fill", "#draft", "Third frame"), NEXT],
        *[("text", "#add"), ADD, ("fill", "#scrub", "9"), ("fill", "#draft", "Range")],
        *[("fill", "#scrub", "12"), ("click", "#extend"), ("text", "#add"), ADD],
        *[("fill", "#draft", "Moved"), ("fill", "#scrub", "5"), ("click", "#move"), ("fill", "#scrub", "17")],
        *[("text", "#add"), game.save("a"), ("texts", ".note .link:first-child")],
    )
    assert named[:3] == [f"Add note on {place}" for place in ("frame 3", "frames 10–13", "frame 6")]
    assert named[3] == ["v1, frame 3", "v1, frame 6", "v1, frames 10–13"]
    game.take("a")
    places = {each.text: (each.frame, each.last_frame) for each in game.reference.notes}
    assert places == {"Third frame": (2, None), "Range": (9, 12), "Moved": (5, None)}


@SCREENS
def test_drawings_are_shown_on_their_frames_and_can_be_made(game, browser):
    add_note(game.root, game.id, "Sam", "", 1, 2, [Drawn(points=[(0.1, 0.8), (0.5, 0.8)], color="#00ff00")])
    game.send()
    theirs, own = ("ink", CANVAS, 0.3, 0.8), ("ink", CANVAS, 0.5, 0.25)
    *inks, canvas = game.work(
        *[theirs, NEXT, theirs, NEXT, theirs, NEXT, theirs],
        *[("click", "#pen"), ("click", "[aria-label=Cyan]"), ("drag", CANVAS, [0.25, 0.25], [0.75, 0.25])],
        *[("drag", CANVAS, [0.1, 0.1], [0.2, 0.2]), ("click", "#undo"), own, NEXT, own],
        *[("drag", CANVAS, [0.5, 0.5]), ("box", CANVAS), game.save("a")],
        browser=browser,
    )
    none, green, cyan = [0, 0, 0, 0], [0, 255, 0, 255], [0x35, 0xD8, 0xFF, 255]
    assert inks == [none, green, green, none, cyan, none]
    assert canvas["width"] / canvas["height"] == pytest.approx(160 / 90, abs=0.01)
    game.take("a")
    line, dot = game.reference.notes[1:]
    assert (line.frame, dot.frame, len(line.strokes), line.strokes[0].color) == (3, 4, 1, "#35d8ff")
    assert sum(line.strokes[0].points, ()) == pytest.approx((0.25, 0.25, 0.75, 0.25), abs=0.01)


@SCREENS
def test_the_picture_and_the_controls_stay_in_view_among_many_notes(game, browser):
    game.capture(500, option="heavy")
    game.capture(380, option="light")
    recorded(game.root, game.project, recipe_of(game.project, "win", last_ms=2100), video(0))
    for frame in range(12):
        add_note(game.root, game.id, "Sam", "A note of some length. " * 3, frame)
    game.send()
    always = (CANVAS, "#draft", "#add")
    steps = [("unseen", *always, "#play", "#scrub", "#save", "[value=approved]", "#enlarge")]
    if browser:
        keyboard = [("resize", 390, 380), ("until", "document.body.matches('.short')")]
        steps += [
            ("tap", "#draft"),
            *keyboard,
            ("fill", "#draft", "Typed"),
            ("unseen", *always),
            ("tap", "#add"),
        ]
    else:
        steps += [("fill", "#draft", "Typed"), ADD, ("unseen", *always)]
    assert game.work(*steps, ("count", ".note"), browser=browser) == [[], [], 13]


@SCREENS
def test_a_storyboard_is_enlarged_and_dragged_about(game, browser):
    Image.new("RGB", (2400, 900), "teal").save(sheet := game.folder / "sheet.png")
    game.send(add_file(game.root, game.project, Target("flop", None), sheet, "storyboard").id)
    box, view = ("box", "#candidate img"), "#candidate .view"
    small, large, moved, larger, back = game.work(
        *[("until", "document.querySelector('#screens img').naturalWidth"), box, ("click", CANVAS), box],
        *[("drag", view, [0.8, 0.5], [0.6, 0.5], [0.4, 0.5]), box, ("click", "#in"), box],
        *[("click", "#enlarge"), box],
        browser=browser,
    )
    assert 2 * small["width"] < large["width"] < larger["width"] and back == small
    assert moved["x"] < large["x"] - 50


def test_arrows_step_after_a_speed_is_chosen_and_save_claims_no_download(game):
    game.send()
    frame, speed, header, text = game.work(
        *[("choose", "#speed", "0.5"), ("press", "ArrowRight"), ("text", "#frame"), ("value", "#speed")],
        *[APPROVE, ("click", "#save"), ("text", "header"), ("click", "#copy"), ("value", "#text")],
        browser={"acceptDownloads": False},
    )
    assert (frame, speed) == ("2 of 20", "0.5")
    assert "saved" not in header.lower() and "HEDGE-review-Pat.json" in header
    (game.folder / "pasted.json").write_text(f"\r\n{text}\r\n", "utf-8-sig")
    game.take("pasted")
    assert game.reference.status == "approved"


def test_every_reference_has_a_title_of_its_own(game):
    for scenario, play in (("win", {}), ("tie", {}), ("tie", {"orientation": "portrait"})):
        recipe = recipe_of(game.project, scenario=scenario, play=play).model_copy(update={"span": Span()})
        recorded(game.root, game.project, recipe, video(0))
    game.send()
    titles = ["Round: win", "Round: tie, landscape", "Round: tie, portrait", "Win"]
    assert game.work(("texts", "#queue b")) == [titles]
