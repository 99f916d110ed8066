"""The committed pictures keep the names and sizes that the card game's layout relies on."""

import string
from xml.etree import ElementTree

import numpy as np
import pytest

from assets.sources.craft.coin import spin_frames
from studio.project.templates import sample_file
from tests.assets.reading import assert_whole, frames, pixels

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
CUT_OUTS = {
    "card_slot.png": (224, 304),
    "shoe.png": (480, 400),
    "chip.png": (112, 112),
    "meter.png": (400, 96),
    "you_won_plate.png": (1240, 640),
    "win_rays.png": (900, 900),
    "logo.png": (1280, 600),
    "../../icon.png": (256, 256),
}
BACKDROPS = {"felt_landscape.jpg": (1920, 1080), "felt_portrait.jpg": (1080, 1920), "hud_bar.png": (1920, 96)}
ATLASES = {
    "cards": ([*CARDS, "back"], (224, 304)),
    "plaque": (["idle", "bet", "winner"], (464, 192)),
    "button": (["up", "disabled"], (336, 112)),
    "small_button": (["minus", "plus"], (80, 80)),
    "coins": (list(string.digits), (64, 64)),
}


@pytest.mark.parametrize(("name", "size"), CUT_OUTS.items())
def test_cut_outs_fit_their_size(name, size):
    assert_whole(pixels(name), size)


@pytest.mark.parametrize(("name", "size"), BACKDROPS.items())
def test_backdrops_are_opaque(name, size):
    alpha = pixels(name)[..., 3]
    assert alpha.shape[::-1] == size
    assert alpha.min() == 255


@pytest.mark.parametrize("name", ATLASES)
def test_atlases_hold_distinct_whole_frames(name):
    names, size = ATLASES[name]
    found = frames(name)
    assert sorted(found) == sorted(names)
    assert len({frame.tobytes() for frame in found.values()}) == len(names)
    for frame in found.values():
        assert_whole(frame, size)


def test_each_index_has_its_suits_colour():
    deck = frames("cards")
    for card in CARDS:
        corner = deck[card][20:112, 18:64]
        ink = corner[corner[..., 1] < 60]
        assert len(ink) > 500, card
        assert (ink[:, 0].mean() > 150) == (card[1] in "hd"), card


def test_coins_are_one_row_and_none_is_a_sliver():
    assert pixels("coins.png").shape[:2] == (64, 640)
    areas = [(frame[..., 3] > 127).sum() for frame in frames("coins").values()]
    assert 0.4 < min(areas) / max(areas) < 0.7


def test_the_sources_rebuild_the_committed_coins():
    committed = frames("coins")
    for name, frame in spin_frames().items():
        assert np.abs(np.asarray(frame, int) - committed[name]).mean() < 0.5


def test_the_gold_font_can_count_up_an_amount():
    font = ElementTree.fromstring(sample_file("cards", "art/gold_font.xml").read_bytes())
    chars = {chr(int(c.get("id"))): {k: int(v) for k, v in c.items()} for c in font.iter("char")}
    kerned = {chr(int(k.get("first"))) + chr(int(k.get("second"))) for k in font.iter("kerning")}
    assert font.find("info").get("size") == "128"
    assert set(chars) == set(string.ascii_uppercase + string.digits + " .,:!+-/'%x×£$€¥")
    assert len({chars[digit]["xadvance"] for digit in string.digits}) == 1
    assert "AV" in kerned
    assert not set("".join(kerned)) & set(string.digits)

    h = chars["H"]
    glyph = pixels(font.find("pages/page").get("file"))[h["y"] :, h["x"] :][: h["height"], : h["width"]]
    gold_rows = np.flatnonzero((glyph[..., 0] > 170).any(axis=1))
    assert h["yoffset"] + gold_rows[-1] == pytest.approx(int(font.find("common").get("base")), abs=2)
