import base64
import io
import random

import numpy as np
import pytest
from PIL import Image

from studio.art.fonts import read_font
from studio.art.text import render_text
from studio.base.errors import InputError
from studio.handoff.show.textures import write_art
from studio.project.assets import Asset
from studio.project.media import Media
from tests.outline_fonts import FILES, THIN, TTF
from tests.phaser.browser import run_in_phaser

TEXT = "Big win £1,234.50"
DRAW = """async ({ key, url, format, text }) => {
  scene.load.font(key, url, format);
  await new Promise((done) => { scene.load.once('complete', done).start(); setInterval(tick, 20, 16); });
  await document.fonts.ready;
  const made = scene.add.text(500, 100, text, { fontFamily: key, fontSize: 100 }).setOrigin(0.5);
  tick(16);
  made.destroy();
  return game.canvas.toDataURL().split(',')[1];
}"""


def font_of(folder, name="black.ttf", data=None):
    (folder / name).write_bytes(FILES[name] if data is None else data)
    return read_font(folder / name)


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_draws_the_same_pixels(tmp_path, name):
    drawn, plain = (
        render_text(TEXT, 40, font=font_of(tmp_path, each)).pixels for each in (name, "black.ttf")
    )
    assert np.array_equal(drawn, plain)
    assert drawn.sum() > 1.4 * render_text(TEXT, 40).pixels.sum()


def test_the_pack_s_file_loads_in_phaser_and_is_drawn_where_the_studio_draws_it(tmp_path):
    (folder := tmp_path / "game").mkdir()
    picture = render_text(TEXT, 100, font=font_of(folder, "black.woff2"))
    asset = Asset(kind="font", file="black.woff2")
    packed = write_art(tmp_path, "title", "title", asset, Media(folder, {"title": asset}))
    file, kind = packed.arguments
    assert packed.loader == "font"
    assert np.asarray(Image.open(tmp_path / packed.images[0])).any()
    url = "data:font/woff2;base64," + base64.b64encode((tmp_path / file).read_bytes()).decode()
    (shot,) = run_in_phaser(
        DRAW, [{"key": "title", "url": url, "format": kind, "text": TEXT}], size=(1000, 200)
    )
    theirs = np.asarray(Image.open(io.BytesIO(base64.b64decode(shot))).convert("L")) / 255
    ours = picture.pixels[..., 3] / 255
    corner = 100 + picture.top - picture.height / 2, 500 + picture.left - picture.width / 2
    own_ink, their_ink = np.argwhere(ours > 0.5) + corner, np.argwhere(theirs > 0.5)
    assert own_ink.min(axis=0) == pytest.approx(their_ink.min(axis=0), abs=3)
    assert own_ink.max(axis=0) == pytest.approx(their_ink.max(axis=0), abs=3)
    assert ours.sum() == pytest.approx(theirs.sum(), rel=0.05)


def test_what_it_lacks_is_named_and_drawn_in_a_bundled_face(tmp_path):
    font = font_of(tmp_path)
    assert font.lacking("Win 大奖 £5\u00a0é") == "大奖"
    assert np.array_equal(render_text("大", 40, font=font).pixels, render_text("大", 40).pixels)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"<!doctype html>", "is not a TTF"),
        (b"ttcf\0\1\0\0", "collection"),
        (TTF[: len(TTF) // 3], "damaged"),
        (FILES["black.woff2"][:-5000], "damaged"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=f"bad.ttf.*{cause}"):
        font_of(tmp_path, "bad.ttf", data)


def test_a_spoilt_file_is_refused_or_draws(tmp_path):
    chance, drawn = random.Random(4), 0
    for _ in range(60):
        data = bytearray(TTF)
        for _ in range(chance.choice([3, 30, 300])):
            data[chance.randrange(chance.choice([600, 30_000]))] = chance.randrange(256)
        try:
            font = font_of(tmp_path, data=bytes(data))
        except InputError:
            continue
        drawn += bool(render_text(TEXT, 33, font=font, bold=True).pixels.any())
    assert drawn > 10


def test_saving_over_the_file_changes_the_text(tmp_path):
    font_of(tmp_path)
    media = Media(tmp_path, {"title": Asset(kind="font", file="black.ttf")})
    before = render_text(TEXT, 40, font=media.font("title")).pixels.sum()
    (tmp_path / "black.ttf").write_bytes(THIN)
    assert [media.reload_changed(), media.reload_changed()] == [[], ["title"]]
    assert render_text(TEXT, 40, font=media.font("title")).pixels.sum() < before / 2
