"""What a preset asks of its texture that the texture cannot give."""

from collections.abc import Sequence
from typing import Any

from studio.checks.emitters.subject import Subject
from studio.checks.finding import Findings, listed
from studio.particles.keys import choices_of
from studio.particles.retexture import is_animated
from studio.project.edits import ABSENT


def anim_beside_frame(it: Subject) -> Findings:
    if "anim" not in it.config or "frame" not in it.config:
        return
    defined = {anim["key"] for anim in it.preset.anims}
    playable = defined.issuperset(choices_of(it.config["anim"], "anims"))
    yield it.finding(
        "anim-ignored",
        "anim",
        "Phaser ignores anim while frame is set, so nothing animates.",
        *([it.fix("Play the animation", frame=ABSENT)] if playable else []),
        it.fix("Remove anim", anim=ABSENT),
    )


def texture(it: Subject) -> Findings:
    key, pictures = it.preset.texture, it.project.asset_keys("picture")
    if key not in pictures:
        likeliest = sorted(pictures, key=lambda other: "coin" not in other)[:1]
        fixes = [it.fix(f"Use {other}", texture=other) for other in likeliest]
        message = f"The project has no picture called {key[:40]!r}."
        yield it.finding("missing-texture", "texture", message, *fixes, severity="error")
        return
    frames = it.media.sheet(key).frames
    if key not in it.media.problems:
        yield from _missing_frames(it, list(frames))
        yield from _rotated_frames(it)


def _missing_frames(it: Subject, names: list[str]) -> Findings:
    known = set(names)

    def lacking(wanted: Sequence[Any]) -> list[Any]:
        return [name for name in wanted if name and str(name) not in known]  # 0 means the first frame.

    def mended(wanted: Sequence[Any]) -> list[Any]:
        kept = [name for name in wanted if str(name) in known]
        return kept or names[: len(wanted)]

    def message(absent: Sequence[Any]) -> str:
        return f"{it.preset.texture} has no frame {listed(absent)}."

    value = it.config.get("frame", 0)
    if absent := lacking(wanted := choices_of(value, "frames")):
        chosen = value | {"frames": mended(wanted)} if isinstance(value, dict) else mended(wanted)
        fix = it.fix("Use frames that exist", frame=chosen)
        said = f"{message(absent)} Phaser shows its first frame instead."
        yield it.finding("missing-frames", "frame", said, fix, severity="error")
    if absent := lacking([name for anim in it.preset.anims for name in anim["frames"]]):
        anims = [anim | {"frames": mended(anim["frames"])} for anim in it.preset.anims]
        fix = it.fix("Use frames that exist", anims=anims)
        yield it.finding("missing-frames", "anim", message(absent), fix, severity="error")


def _rotated_frames(it: Subject) -> Findings:
    frames = it.media.sheet(it.preset.texture).frames
    animated = is_animated(it.preset)
    if animated:
        playing = choices_of(it.config["anim"], "anims")
        used = [name for anim in it.preset.anims if anim["key"] in playing for name in anim["frames"]]
    else:
        used = choices_of(it.config.get("frame", 0), "frames")
    shown = dict.fromkeys(str(name) if name and str(name) in frames else next(iter(frames)) for name in used)
    if rotated := [name for name in shown if frames[name].rotated]:
        upright = [name for name in shown if not frames[name].rotated]
        yield it.finding(
            "rotated-frames",
            "anim" if animated else "frame",
            f"Phaser draws rotated atlas frames wrongly as particles, though the stage shows them upright: "
            f"{listed(rotated)}. Pack the atlas again with rotation off.",
            *([it.fix("Use only upright frames", frame=upright)] if upright and not animated else []),
        )


RULES = (anim_beside_frame, texture)
