import weakref

import font_roboto
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from noto_cjk_sans_otc import FONT_PATH
from PIL import Image, ImageFont

from studio.art.faces import ROBOTO, face_for
from studio.art.fonts import font_files, read_font
from studio.art.images import to_image
from studio.art.placeholder import placeholder
from studio.art.text import render_text
from studio.base.errors import InputError
from studio.capture.lettering import letter
from tests.outside import shared
from tests.phaser.browser import run_in_phaser

# Each glyph is a solid block 10 wide and 20 high: A is orange, and b, on the second page, is blue.
FONT = """<font>
  <info size="-30"/><common lineHeight="36"/>
  <pages><page id="0" file="orange.png"/><page id="3" file="blue.png"/></pages>
  <chars count="1">
    <char id="65" x="0" y="0" width="10" height="20" xoffset="1" yoffset="6" xadvance="12" page="0"/>
    <char id="98" x="0" y="0" width="10" height="20" xoffset="-1" yoffset="8" xadvance="11" page="3"/>
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="7" page="0"/>
    <char id="-1" x="0" y="0" width="1" height="1" xoffset="0" yoffset="0" xadvance="1" page="0"/>
  </chars>
  <kernings><kerning first="65" second="98" amount="-3"/></kernings>
</font>"""
ORANGE, BLUE = [0, 128, 255, 255], [255, 0, 0, 255]


@pytest.fixture(scope="module")
def font_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("font")
    for name, colour in (("orange", (255, 128, 0)), ("blue", (0, 0, 255))):
        Image.new("RGB", (10, 20), colour).save(folder / f"{name}.png")
    (folder / "blocks.fnt").write_text(FONT)
    return folder / "blocks.fnt"


@pytest.fixture(scope="module")
def font(font_path):
    return read_font(font_path)


def ink_box(picture):
    left, top, right, bottom = to_image(picture.pixels).getbbox()
    return left + picture.left, top + picture.top, right + picture.left, bottom + picture.top


def test_a_font_s_files(font_path):
    assert [path.name for path in font_files(font_path)] == ["blocks.fnt", "orange.png", "blue.png"]


def test_glyphs_are_placed_by_offset_advance_and_kerning(font):
    picture = render_text("Ab", 30, font=font)
    assert (picture.width, picture.height) == (12 - 3 + 11, 36)
    assert ink_box(picture) == (1, 6, 18, 28)
    assert picture.pixels[10 - picture.top].tolist() == [ORANGE] * 7 + [BLUE] * 10
    assert picture.pixels[6 - picture.top].tolist() == [ORANGE] * 10 + [[0] * 4] * 7


def test_size_scales_the_font_and_colour_multiplies_it(font):
    picture = render_text("A A", 60, font=font, color=0x80FF00)
    assert (picture.width, picture.height) == (62, 72)
    assert list(picture.pixels[30 - picture.top, 10 - picture.left]) == [0, 128, 128, 255]


def test_a_font_leaves_out_what_it_lacks_as_phaser_does(font, font_path):
    texts = ["Ab", "A£b", "a\xa0A7 b", "£3.50", "bB A"]
    script = """({xml, text}) => {
      const description = Phaser.DOM.ParseXML(xml), frame = scene.textures.getFrame('coins', '__BASE');
      const data = Phaser.GameObjects.BitmapText.ParseXMLBitmapFont(description, frame);
      scene.cache.bitmapFont.add('blocks', {data, texture: 'coins', frame: null});
      const {local, characters} = scene.add.bitmapText(0, 0, 'blocks', text, 30).getTextBounds();
      return {width: local.width, inked: characters.filter((c) => c.w).map((c) => [c.x, c.x + c.w])};
    }"""
    xml = FONT.replace('size="-30"', 'size="30"')
    theirs = run_in_phaser(script, [{"xml": xml, "text": text} for text in texts])
    for text, expected in zip(texts, theirs, strict=True):
        picture = render_text(text, 30, font=font)
        columns = set(np.flatnonzero(picture.pixels.any(axis=(0, 2))) + picture.left)
        assert columns == {x for span in expected["inked"] for x in range(*span)}, text
        assert picture.width == max(expected["width"], 1), text


def test_glyphs_and_kerning_with_odd_ids_are_left_out(font_path):
    odd = FONT.replace('id="98"', 'id="star.png"').replace('second="98"', 'second="star.png"')
    (path := font_path.with_name("odd.xml")).write_text(odd.replace('id="65"', 'id="65.0"'))
    font = read_font(path)
    assert ([*font.glyphs], font.odd_ids, font.lacking("bA b£")) == (["A", " "], ("star.png",), "b£")


@pytest.mark.parametrize("text", ["大奖", "獎勵", "ボーナス", "잭팟"])
def test_east_asian_text_is_drawn_as_its_own_face_draws_it(text):
    face = ImageFont.truetype(str(FONT_PATH), 40, 2, layout_engine=ImageFont.Layout.BASIC)
    picture = render_text(text, 40)
    assert picture.pixels[..., 3].sum() == sum(face.getmask(text))
    assert picture.width == pytest.approx(face.getlength(text), abs=2)
    assert render_text(text, 40, bold=True).pixels[..., 3].sum() > 1.1 * picture.pixels[..., 3].sum()


def test_hebrew_comes_from_the_computers_fonts_and_reads_from_the_right():
    if face_for("ש") == ROBOTO:
        pytest.skip("needs a font with Hebrew")
    # Lamed rises above the other letters, and is the first here.
    top_row = render_text("לב טוב", 60).pixels[2, :, 3]
    assert np.flatnonzero(top_row).min() > 0.7 * len(top_row)


def test_a_long_chinese_caption_is_shortened_to_its_line():
    line = np.zeros((30, 200, 4), np.uint8)
    assert 160 < letter(line, "大奖" * 30, 20, 0xFFFFFF) <= 200


@pytest.mark.parametrize(("bold", "file"), [(False, "Roboto"), (True, "RobotoBold")])
def test_roboto_agrees_with_pillow_s_own_line_and_centres_well(bold, file):
    face = ImageFont.truetype(font_roboto.font_files[file], 200, layout_engine=ImageFont.Layout.BASIC)
    picture = render_text("WIN 1250", 200, bold=bold, color=0xFF8000)
    assert picture.width == pytest.approx(face.getlength("WIN 1250"), abs=4)
    assert picture.height == pytest.approx(sum(face.getmetrics()), abs=2)
    assert picture.pixels[..., 3].sum() == pytest.approx(sum(face.getmask("WIN 1250")), rel=0.01)
    left, top, right, bottom = ink_box(picture)
    assert (left + right, top + bottom) == pytest.approx((picture.width, picture.height), abs=12)
    assert list(picture.pixels.max(axis=(0, 1))) == ORANGE


@pytest.mark.parametrize("size", [5, 7.3, 9])
def test_small_text_looks_like_large_text_seen_from_afar(size):
    def ink_across(picture, scale):
        across = np.repeat(picture.pixels[..., 3].sum(axis=0) / picture.pixels[..., 3].sum() / scale, scale)
        return np.cumsum(np.pad(across, (40 + picture.left * scale, 4000))[:4000])

    small, large = (render_text("LINE 10 PAYS", size * times, bold=True) for times in (1, 16))
    assert np.abs(ink_across(small, 16) - ink_across(large, 1)).max() < 0.025


@given(st.text(max_size=8) | st.text("Ab £", max_size=8), st.floats(0, 120), st.booleans())
def test_any_text_gives_valid_pixels(font, text, size, bitmap):
    picture = render_text(text, size, font=font if bitmap else None)
    assert picture.width > 0 and picture.height > 0 and picture.pixels.size > 0
    assert (picture.pixels[..., :3] <= picture.pixels[..., 3:]).all()


@pytest.mark.parametrize(("text", "size"), [("A" * 2000, 40), ("A", 1e6)])
def test_oversize_text_is_refused(font, text, size):
    for choice in (font, None):
        with pytest.raises(InputError, match="the limit is"):
            render_text(text, size, font=choice)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (FONT, "info face=Blocks size=30", "must be exported as XML"),
        (FONT, "<TextureAtlas/>", "is not a BMFont XML font"),
        ('size="-30"', 'size="0"', "must be above 0"),
        ('xadvance="12"', 'xadvance="wide"', "line 5: xadvance: should be a number"),
        ('page="3"', 'page="2"', "char 98: is on page 2"),
        ("<char ", "<other ", "has no glyphs"),
        ("blue.png", "gone.png", "'gone.png' is missing"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_fonts_are_named_with_their_cause(font_path, old, new, cause):
    path = font_path.with_name("bad.xml")
    path.write_text(FONT.replace(old, new))
    with pytest.raises(InputError, match=rf"bad\.xml: .*{cause}"):
        read_font(path)


@pytest.mark.parametrize(
    ("name", "count", "kerned"), [("desyrel.xml", 95, True), ("shortStack.fnt", 81, False)]
)
def test_real_fonts_draw_only_their_own_glyphs(name, count, kerned):
    font = read_font(shared(f"art/{name}"))
    assert (len(font.glyphs), bool(font.kerning)) == (count, kerned)
    assert render_text("WIN", 40, font=font).pixels.any()
    assert not render_text("£€×", 40, font=font).pixels.any()


@pytest.mark.parametrize("label", ["coin", "win_plate_big.png", "a very long name " * 20])
@pytest.mark.parametrize("size", [(64, 64), (300, 40), (50, 200)])
def test_a_placeholder_is_opaque_with_its_label_inside(label, size):
    picture = placeholder(label, *size)
    assert picture.pixels.shape == (size[1], size[0], 4)
    assert (picture.pixels[..., 3] == 255).all()
    rows, columns = np.nonzero(picture.pixels.min(axis=2) > 170)
    assert 2 < columns.min() < size[0] / 2 < columns.max() < size[0] - 2
    assert 2 < rows.min() < size[1] / 2 < rows.max() < size[1] - 2


def test_a_placeholder_s_colour_follows_its_label():
    corners = [
        tuple(placeholder(label, side, side).pixels[0, 0]) for label, side in [("a", 9), ("a", 90), ("", 0)]
    ]
    assert corners[0] == corners[1] != corners[2]


def test_a_font_that_has_drawn_is_freed_with_its_last_user(font_path):
    font = read_font(font_path)
    render_text("Ab?", 30, font=font)
    watched = weakref.ref(font)
    del font
    assert watched() is None
