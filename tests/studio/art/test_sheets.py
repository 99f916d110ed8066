import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, PngImagePlugin

from studio.art.images import to_image, to_pixels
from studio.art.sheets import read_sheet, sheet_files
from studio.base.errors import InputError
from tests.outside import shared

RGB = np.random.default_rng(0).integers(0, 256, (3, 5, 3), np.uint8)
BGRA = np.dstack([RGB[..., ::-1], np.full((3, 5), 255, np.uint8)])
UPRIGHT = {"frame": {"x": 1, "y": 1, "w": 5, "h": 3}}
TURNED = {
    "frame": {"x": 7, "y": 2, "w": 5, "h": 3},
    "rotated": True,
    "trimmed": True,
    "spriteSourceSize": {"x": 2, "y": 4, "w": 5, "h": 3},
    "sourceSize": {"w": 9, "h": 8},
}
LISTED = [{"filename": "upright", **UPRIGHT}, {"filename": "turned", **TURNED}]
ATLASES = {
    "hash.json": json.dumps(
        {"frames": {"upright": UPRIGHT, "turned": TURNED}, "meta": {"image": "page.png"}}
    ),
    "array.JSON": json.dumps({"frames": LISTED, "meta": {"image": "page.png"}}),
    "multi.json": json.dumps({"textures": [{"image": "page.png", "frames": [frame]} for frame in LISTED]}),
    "starling.xml": """<?xml version="1.0" encoding="UTF-8"?>
        <TextureAtlas imagePath="page.png">
          <SubTexture name="upright" x="1" y="1.0" width="5" height="3"/>
          <SubTexture name="turned" x="7" y="2" width="3" height="5" rotated="true"
                      frameX="-2" frameY="-4" frameWidth="9" frameHeight="8"/>
        </TextureAtlas>""",
}


def save_page(path):
    page = Image.new("RGBA", (12, 8))
    page.paste(Image.fromarray(RGB), (1, 1))
    page.paste(Image.fromarray(RGB).rotate(-90, expand=True), (7, 2))
    path.parent.mkdir(exist_ok=True)
    page.save(path)
    return path


def save_atlas(path, image="page.png", frames=LISTED):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"frames": frames, "meta": {"image": image}}))
    return path


def refusal(path, **options):
    with pytest.raises(InputError) as caught:
        read_sheet(path, **options)
    assert path.name in caught.value.source
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ATLASES)
def test_every_atlas_form_gives_upright_frames_in_order(tmp_path, name, encoding):
    page, path = save_page(tmp_path / "page.png"), tmp_path / name
    path.write_text(ATLASES[name], encoding, newline="\r\n")
    frames = read_sheet(path).frames
    boxes = [(name, frame.width, frame.height, frame.left, frame.top) for name, frame in frames.items()]
    assert boxes == [("upright", 5, 3, 0, 0), ("turned", 9, 8, 2, 4)]
    assert all(np.array_equal(f.pixels, BGRA) and f.pixels.flags.c_contiguous for f in frames.values())
    assert sheet_files(path) == [path, page]


@pytest.mark.parametrize(("named", "used"), [("old.png", "a.png"), ("", "a.png"), ("in\\b.png", "in/b.png")])
def test_finding_an_atlas_s_image(tmp_path, named, used):
    save_page(tmp_path / "a.png")
    save_page(tmp_path / "in/b.png")
    assert sheet_files(save_atlas(tmp_path / "a.json", named))[1:] == [tmp_path / used]


def test_a_given_image_overrides_the_named_one(tmp_path):
    Image.new("RGB", (12, 8)).save(tmp_path / "page.png")
    sheet = read_sheet(save_atlas(tmp_path / "a.json"), image=save_page(tmp_path / "other.png"))
    assert np.array_equal(sheet.first.pixels, BGRA)


@pytest.mark.parametrize("named", ["../page.png", "..\\page.png", "C:\\page.png", "{outside}", "link.png"])
def test_an_image_outside_the_atlas_s_folder_is_refused(tmp_path, named):
    outside = save_page(tmp_path / "page.png")
    atlas = save_atlas(tmp_path / "art/a.json", named.format(outside=outside))
    if named == "link.png":
        try:
            (atlas.parent / named).symlink_to(outside)
        except OSError:
            pytest.skip("this account cannot make links")
    assert "must lie in this file's folder" in refusal(atlas)


def test_a_grid_runs_row_by_row_and_drops_part_cells(tmp_path):
    Image.fromarray(RGB).save(path := tmp_path / "grid.png")
    frames = read_sheet(path, grid=(2, 1)).frames
    assert list(frames) == list("012345")
    assert np.array_equal(frames["3"].pixels, BGRA[1:2, 2:4])
    assert "holds no frame of 6×1" in refusal(path, grid=(6, 1))
    assert "holds no frame of 0×1" in refusal(path, grid=(0, 1))


def test_a_folder_is_read_in_natural_order_without_its_clutter(tmp_path):
    assert "holds no PNG" in refusal(tmp_path)
    for name in ("coin10.png", "Coin2.PNG", "coin1.webp"):
        Image.fromarray(RGB).save(tmp_path / name)
    for name in ("._coin1.png", "Thumbs.db"):
        (tmp_path / name).write_text("clutter")
    assert list(read_sheet(tmp_path).frames) == ["coin1", "Coin2", "coin10"]
    assert [path.name for path in sheet_files(tmp_path)] == ["coin1.webp", "Coin2.PNG", "coin10.png"]


@pytest.mark.parametrize(
    ("name", "mode", "colour", "options", "bgra"),
    [
        ("a.png", "RGBA", (200, 100, 50, 128), {}, (25, 50, 100, 128)),
        ("a.png", "RGB", (1, 2, 3), {"transparency": (1, 2, 3)}, (0, 0, 0, 0)),
        ("a.png", "P", (200, 100, 50), {"transparency": b"\x80"}, (25, 50, 100, 128)),
        ("a.png", "LA", (200, 128), {}, (100, 100, 100, 128)),
        ("a.png", "1", 1, {}, (255, 255, 255, 255)),
        ("a.png", "I;16", 0x4040, {}, (64, 64, 64, 255)),
        ("a.png", "I;16", 0x4040, {"transparency": 0x4040}, (0, 0, 0, 0)),
        ("a.png", "RGB", (200, 100, 50), {"icc_profile": b"damaged"}, (50, 100, 200, 255)),
        ("a.jpg", "L", 77, {}, (77, 77, 77, 255)),
        ("a.jpeg", "CMYK", (0, 255, 255, 0), {}, (0, 0, 255, 255)),
        ("a.webp", "RGBA", (200, 100, 50, 128), {"lossless": True}, (25, 50, 100, 128)),
    ],
)
def test_images_of_any_mode(tmp_path, name, mode, colour, options, bgra):
    Image.new(mode, (8, 8), colour).save(tmp_path / name, **options)
    frames = read_sheet(tmp_path / name).frames
    assert list(frames) == ["__BASE"]
    assert abs(frames["__BASE"].pixels - np.array(bgra)).max() <= 1


def test_a_colour_profile_is_applied_and_alpha_kept(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = profile.replace(b"rXYZ", b"swap").replace(b"bXYZ", b"rXYZ").replace(b"swap", b"bXYZ")
    Image.new("RGBA", (2, 2), (255, 0, 0, 128)).save(tmp_path / "a.png", icc_profile=red_for_blue)
    assert list(read_sheet(tmp_path / "a.png").first.pixels[0, 0]) == [128, 0, 0, 128]


def test_a_png_s_gamma_is_applied(tmp_path):
    linear = PngImagePlugin.PngInfo()
    linear.add(b"gAMA", struct.pack(">I", 100_000))
    linear.add(b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000))
    Image.new("RGB", (2, 2), (0, 128, 255)).save(tmp_path / "a.png", pnginfo=linear)
    assert list(read_sheet(tmp_path / "a.png").first.pixels[0, 0]) == [255, 188, 0, 255]


def test_a_photo_is_turned_as_its_exif_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # To be shown a quarter turn clockwise.
    Image.fromarray(np.rot90(RGB)).save(tmp_path / "a.png", exif=exif)
    assert np.array_equal(read_sheet(tmp_path / "a.png").first.pixels, BGRA)


@given(st.lists(st.integers(0, 255), min_size=4, max_size=4))
def test_pixels_survive_the_trip_through_an_image(channels):
    pixels = np.array([[sorted(channels)]], np.uint8)
    back = to_pixels(to_image(pixels))
    assert abs(back.astype(int) - pixels).max() <= 1
    assert back.flags.writeable


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", "{", "line 1, column 2: not valid JSON"),
        ("a.json", "[]", "is not a TexturePacker atlas"),
        ("a.json", '{"frames": 3}', "frames: should be an object or a list"),
        ("a.json", '{"frames": []}', "has no frames"),
        ("a.json", '{"frames": {"c": {}}}', "frame 'c': frame: is missing"),
        (
            "a.json",
            '{"frames": {"c": {"frame": {"x": NaN, "y": 0, "w": 1, "h": 1}}}}',
            "frame.x: should be a number",
        ),
        (
            "a.json",
            '{"frames": {"c": {"frame": {"x": 9, "y": 0, "w": 9, "h": 1}}}}',
            "outside its image of 12×8",
        ),
        ("b.json", ATLASES["hash.json"], "its image 'page.png' is missing"),
        ("a.json", ATLASES["multi.json"], "its image 'page.png' is missing"),
        ("a.json", json.dumps({"frames": [0] * 10_001}), "10,001 frames; the limit is 10,000"),
        ("a.xml", "<TextureAtlas>\n<", "line 2: not valid XML"),
        ("a.xml", "<font/>", "is not a Starling atlas"),
        ("a.xml", '<TextureAtlas>\n<SubTexture name="c"/></TextureAtlas>', "line 2: x: is missing"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><TextureAtlas/>', "XML entities"),
        ("b.png", "words", "is not a PNG, JPEG or WebP image"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files_are_named_with_their_cause(tmp_path, name, text, cause):
    save_page(tmp_path / "a.png")
    (tmp_path / name).write_text(text)
    assert cause in refusal(tmp_path / name)


@pytest.mark.parametrize("name", ["a.png", "a.json", "a.xml"])
def test_missing_files(tmp_path, name):
    assert "cannot be read" in refusal(tmp_path / name)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_a_cut_off_image_is_refused_or_whole(tmp_path, name):
    Image.fromarray(RGB).save(path := tmp_path / name)
    data, whole = path.read_bytes(), read_sheet(path).first.pixels
    for length in range(0, len(data), 5):
        path.write_bytes(data[:length])
        try:
            assert np.array_equal(read_sheet(path).first.pixels, whole)
        except InputError as error:
            assert error.source == str(path)


def save_png_header(path, width, height):
    """A PNG with no pixel data, which can only be refused for its size before it is decoded."""
    chunks = (b"IHDR" + struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0), b"IDAT")
    body = b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + body)
    return path


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(16_385, 1), (8193, 8192), (10_000, 10_000), (60_000, 60_000)])
def test_an_oversize_image_is_refused_from_its_header(tmp_path, size):
    assert "the limit is" in refusal(save_png_header(tmp_path / "a.png", *size))


def test_limits_hold_for_a_sheet_as_a_whole(tmp_path):
    for name in ("1.png", "2.png"):
        save_png_header(tmp_path / name, 6000, 6000)
    assert "pixels or more in its images" in refusal(tmp_path)
    Image.new("L", (1100, 1000)).save(tmp_path / "page.png")
    assert "the limit is 10,000" in refusal(tmp_path / "page.png", grid=(1, 1))
    overlapping = [{"frame": {"x": x, "y": 0, "w": 1000, "h": 1000}} for x in range(100)]
    assert "pixels in its frames" in refusal(save_atlas(tmp_path / "a.json", frames=overlapping))


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "spinningCoin.json": 15,
        "flares.json": 5,
        "rotated-atlas.json": 162,
        "cards.json": 54,
        "trimsheet.json": 6,
        "seacreatures_json.json": 198,
        "tp3.json": 186,
        "symbols.json": 10,
        "shoebot.xml": 11,
    }.items(),
)
def test_real_atlases(name, count):
    assert len(read_sheet(shared(f"art/{name}")).frames) == count


def test_a_real_trimmed_frame_lies_where_its_untrimmed_twin_does():
    frames = read_sheet(shared("art/trimsheet.json")).frames
    trimmed, whole = frames["boomtest"], frames["boomtest-notrim"]
    assert (trimmed.width, trimmed.height) == (whole.width, whole.height)
    rows, columns = trimmed.pixels.shape[:2]
    twin = whole.pixels[trimmed.top : trimmed.top + rows, trimmed.left : trimmed.left + columns]
    opaque = trimmed.pixels[..., 3] == 255  # The twin has a green ground, and is dithered otherwise.
    assert abs(twin.astype(int) - trimmed.pixels)[opaque].mean() < 2


@pytest.mark.parametrize(
    ("declared", "actual"),
    [
        *(("UTF-16", "utf-8"), ("UTF-8", "utf-16"), ("UTF-16", "utf-16-be"), ("odd", "utf-8-sig")),
        *(("ISO-8859-1", "utf-8"), ("windows-1252", "cp1252")),
    ],
)
def test_xml_is_read_by_its_bytes_whatever_it_declares(tmp_path, declared, actual):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.png")
    frame = '<SubTexture name="pièce" x="0" y="0" width="8" height="8"/>'
    text = f'<?xml version="1.0" encoding="{declared}"?><TextureAtlas>{frame}</TextureAtlas>'
    (tmp_path / "a.xml").write_text(text, actual)
    assert [*read_sheet(tmp_path / "a.xml").frames] == ["pièce"]
