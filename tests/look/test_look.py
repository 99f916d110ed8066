import math

import pytest

from studio.base.time import MS
from tests.look.cases import CASES, Case
from tests.look.comparing import differences, digest, digest_differences
from tests.look.pictures import PICTURES, paint, picture_fault
from tests.look.record import faults, recorded_names

MOST_SHOWN = 12


@pytest.mark.parametrize("name", CASES)
def test_a_format_1_project_looks_and_sounds_as_it_did(name):
    if found := list(faults(CASES[name])):
        pytest.fail("\n".join([f"{len(found)} differences:", *found[:MOST_SHOWN]]), pytrace=False)


@pytest.mark.parametrize("name", PICTURES)
def test_it_is_painted_as_it_was(name, qapp, tmp_path):
    if fault := picture_fault(name, picture := paint(name)):
        picture.save(tmp_path / f"{name}.png")
        pytest.fail(f"{fault}; it is now {tmp_path / name}.png", pytrace=False)


def test_a_popup_too_short_to_enter_and_then_leave_does_both_at_once():
    short = {"timing.json": {"phases": {"bonus_intro": {"durations": {"show_ms": 400}}}}}
    timeline, _ = Case("slot", "bonus-trigger", edits=short).play()
    nodes = timeline.frame(timeline.find_phase("bonus_intro").start + 280 * MS)
    rays = next(node for node in nodes if node.origin == ("bonus_intro", "rays"))
    # Format 1 entered in 350 ms with Quad.easeOut, and left in the last 200 ms.
    assert rays.alpha == pytest.approx((1 - (1 - 280 / 350) ** 2) * (1 - 80 / 200))


def test_no_recorded_case_has_been_dropped():
    assert recorded_names() == list(CASES)


PLATE = {"is": "picture", "of": "plate", "x": 640, "y": 360, "width": 620, "height": 320}
TITLE = {"is": "text", "text": "BIG WIN", "x": 640, "y": 300, "size": 64}


def test_rounding_errors_and_usual_values_are_no_difference():
    now = [dict(reversed(PLATE.items())) | {"x": 640 + 1e-9, "angle": 1e-12}, TITLE | {"opacity": 100 - 1e-9}]
    assert not [*differences([PLATE, TITLE], now), *digest_differences(digest([PLATE, TITLE]), now)]


@pytest.mark.parametrize(
    ("now", "words"),
    [
        ([PLATE, TITLE | {"opacity": 99}], "text 'BIG WIN' at 640, 300: opacity was 100, is 99"),
        ([PLATE, TITLE | {"text": "WIN"}], "text was 'BIG WIN', is 'WIN'"),
        ([PLATE, TITLE | {"x": 641, "y": 299}], "x was 640, is 641; y was 300, is 299"),
        ([PLATE, TITLE | {"size": math.nan}], "size was 64, is nan"),
        ([PLATE], "gone, or elsewhere in the order: text 'BIG WIN'"),
        ([TITLE, PLATE], "elsewhere in the order"),
    ],
)
def test_a_difference_names_the_thing(now, words):
    assert words in "\n".join(differences([PLATE, TITLE], now))
    assert any(each.startswith("text: ") for each in digest_differences(digest([PLATE, TITLE]), now))
