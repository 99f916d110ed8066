"""Effects baked to trimmed frames, with a TexturePacker atlas."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image

from studio.art.images import to_image
from studio.art.limits import MAX_FRAMES, MAX_PIXELS, refuse_more
from studio.base.errors import InputError
from studio.base.files import read_json
from studio.capture.packing import PAGE_SIDE, atlas_entry, pack, page_picture
from studio.capture.shoot import Shoot
from studio.capture.staging import staged
from studio.particles.raster.blend import blend_name
from studio.project.own_files import refuse_own
from studio.timeline.nodes import Particles

_APP = "Winstage"
_MAX_PAGES = MAX_PIXELS // PAGE_SIDE**2


def write_sheet(shoot: Shoot) -> None:
    job = shoot.job
    refuse_more(job.frames, MAX_FRAMES, "frames", job.output)
    atlas_path = job.output.with_suffix(".json")
    with staged(job.output) as partial:
        _refuse_replacing(atlas_path, [atlas_path])
        images, frames = _trimmed(shoot)
        cuts = dict(zip(images, pack([image.size for image in images.values()]), strict=True))
        if (count := max(cut.page for cut in cuts.values()) + 1) > _MAX_PAGES:
            raise _too_large(job.output)
        more = [job.output.with_stem(f"{job.output.stem}-{page + 1}") for page in range(1, count)]
        _refuse_replacing(atlas_path, more)
        refuse_own(job.root, job.project, atlas_path, *more)
        pages: list[dict[str, Any]] = []
        for page, path in enumerate([job.output, *more]):
            here = {key: cut for key, cut in cuts.items() if cut.page == page}
            picture = page_picture([(images[key], cut) for key, cut in here.items()])
            picture.save(partial.with_name(path.name), "PNG", compress_level=3)
            shoot.progress(job.frames)
            entries = [
                atlas_entry(f"{number:04}", here[key], corner, job.size)
                for number, (key, corner) in enumerate(frames)
                if key in here
            ]
            size = {"w": picture.width, "h": picture.height}
            pages.append({"image": path.name, "format": "RGBA8888", "size": size, "frames": entries})
        meta = {"app": _APP, "scale": "1", "frameRate": job.fps, "blendMode": _blend(shoot)}
        atlas = (
            {"textures": pages, "meta": meta}
            if more
            else {"frames": pages[0].pop("frames"), "meta": meta | pages[0]}
        )
        partial.with_suffix(".json").write_text(json.dumps(atlas, indent=1) + "\n", encoding="utf-8")


def _trimmed(shoot: Shoot) -> tuple[dict[bytes, Image.Image], list[tuple[bytes, tuple[int, int]]]]:
    """Each different picture once, and for every frame its picture's key and corner."""
    images, frames, area = {}, [], 0
    for frame in shoot.frames():
        whole = to_image(frame.pixels)
        box = whole.getbbox() or (0, 0, 1, 1)
        image = whole.crop(box)
        key = hashlib.sha256(repr(image.size).encode() + image.tobytes()).digest()
        frames.append((key, box[:2]))
        if key not in images:
            images[key] = image
            if (area := area + image.width * image.height) > MAX_PIXELS:
                raise _too_large(shoot.job.output)
    return images, frames


def _blend(shoot: Shoot) -> str:
    """The mode to play the sheet in: that of its effects, if they agree."""
    contents = (node.content for time in shoot.times() for node in shoot.nodes(time))
    modes = {
        blend_name(each.preset.blend_mode) if isinstance(each, Particles) else "NORMAL" for each in contents
    }
    return modes.pop() if len(modes) == 1 else "NORMAL"


def _too_large(path: Path) -> InputError:
    cause = f"would not fit on {_MAX_PAGES} pages of {PAGE_SIDE} pixels square"
    return InputError(f"{cause}: choose a smaller size, a lower frame rate or a shorter range", path)


def _refuse_replacing(atlas_path: Path, companions: list[Path]) -> None:
    """Only the first page was named by the user, so the rest may replace nothing but an earlier bake."""
    ours = set()
    with suppress(InputError, LookupError, TypeError, AttributeError):
        if (atlas := read_json(atlas_path))["meta"]["app"] == _APP:
            ours = {atlas_path.name, *(page["image"] for page in atlas.get("textures", ()))}
    for path in companions:
        if path.exists() and path.name not in ours:
            raise InputError("is in the way, and is not from an earlier bake: choose another name", path)
