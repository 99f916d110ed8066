"""Animated images, and the animations that an atlas names."""

import json

import numpy as np
import pytest
from PIL import Image

from studio.art.animated import read_animated
from studio.art.sheets import read_sheet
from studio.base.errors import InputError
from studio.project.changes.new_layers import sequences
from studio.project.intake.sources import sources_among
from tests.art_files import atlas_of
from tests.ffmpeg import ffmpeg

COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def pictures():
    """Each has a square further to the right, on nothing."""
    for number, colour in enumerate(COLOURS):
        picture = Image.new("RGBA", (96, 32))
        picture.paste((*colour, 255), (32 * number, 0, 32 * number + 32, 32))
        yield picture


def saved(path, lengths):
    first, *rest = pictures()
    first.save(
        path,
        save_all=True,
        append_images=rest,
        duration=lengths,
        lossless=True,
        disposal=2 * (path.suffix == ".gif"),
    )
    return path


def filmed(path, encoder):
    for number, picture in enumerate(pictures()):
        picture.save(path.with_name(f"{number}.png"))
    options = ("-c:v", encoder, "-pix_fmt", "yuva420p", "-auto-alt-ref", "0", "-crf", "4")
    ffmpeg("-framerate", "25", "-i", path.with_name("%d.png"), *options, path)
    return path


@pytest.mark.parametrize("name", ["a.webp", "a.gif", "a.png", "libvpx.webm", "libvpx-vp9.webm"])
def test_every_frame_comes_with_its_alpha_and_its_rate(tmp_path, name):
    path = tmp_path / name
    (source,) = sources_among([filmed(path, path.stem) if path.suffix == ".webm" else saved(path, 40)])
    sheet = source.read()
    ((frames, fps),) = sequences(sheet).values()
    assert fps == 25
    for frame, wanted in zip(frames, pictures(), strict=True):
        middles = sheet.frames[frame].pixels[16, 16::32][:, [2, 1, 0, 3]]
        assert np.abs(middles - np.array(wanted, int)[16, 16::32]).max() <= 4


@pytest.mark.parametrize(
    ("lengths", "shown", "fps"),
    [([50, 150, 100], "011122", 20), ([0, 0, 0], "012", 10), ([30, 40, 30], "0001111222", 100)],
)
def test_a_frame_that_stays_longer_is_repeated(tmp_path, lengths, shown, fps):
    assert read_animated(saved(tmp_path / "a.gif", lengths)).animations[""] == ((*shown,), fps)


@pytest.mark.parametrize("name", ["a.webp", "a.gif", "libvpx-vp9.webm"])
def test_a_file_that_is_cut_short_is_refused(tmp_path, name):
    path = tmp_path / name
    whole = (filmed(path, path.stem) if path.suffix == ".webm" else saved(path, 40)).read_bytes()
    path.write_bytes(whole[: len(whole) * 2 // 3])
    with pytest.raises(InputError, match=name):
        read_animated(path)


def test_pixis_animations_are_offered_by_name(tmp_path):
    atlas_of(path := tmp_path / "a.json", ["a1", "a2", "b"])
    listed = {"flip": ["b", "a2", "a1"], "lost": ["z"]}
    path.write_text(json.dumps(json.loads(path.read_text()) | {"animations": listed}))
    assert {name: each.frames for name, each in sequences(read_sheet(path)).items()} == {
        "flip": ("b", "a2", "a1")
    }


def test_aseprites_tags_keep_their_direction_and_times(tmp_path):
    atlas_of(path := tmp_path / "a.json", "abcd")
    data = json.loads(path.read_text())
    for frame, ms in zip(data["frames"].values(), (100, 100, 100, 200), strict=True):
        frame["duration"] = ms
    spans = {"forward": (2, 3), "reverse": (0, 1), "pingpong": (0, 2), "pingpong_reverse": (0, 2)}
    tags = [
        {"name": way, "from": first, "to": last, "direction": way} for way, (first, last) in spans.items()
    ]
    path.write_text(json.dumps(data | {"meta": {"image": "a.png", "frameTags": tags}}))
    found = {name: ("".join(frames), fps) for name, (frames, fps) in read_sheet(path).animations.items()}
    assert found == dict(zip(spans, (("cdd", 10), ("ba", 10), ("abcb", 10), ("cbab", 10)), strict=True))
