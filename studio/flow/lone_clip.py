"""One clip by itself, on black, for editing and for `capture --clip`."""

from studio.base.time import Ticks
from studio.project.clips.parameters import Argument
from studio.timeline.clips.run import Run
from studio.timeline.director import Director, Staging
from studio.timeline.log import LoneClip, Take
from studio.timeline.phases import Mark, Phase, Shot

PHASE = "clip"
"""The one phase of such a take. It is in no game's vocabulary."""


def lone_take(name: str, arguments: dict[str, Argument] | None = None, like: Take | None = None) -> Take:
    """`like` gives the orientation, the seed and the switches."""
    options = like.model_dump(include={"switches", "orientation", "seed", "failed_assets"}) if like else {}
    return Take(log=(), clip=LoneClip(name=name, arguments=arguments or {}), **options)


def play_alone(show: Director, clip: LoneClip) -> Staging:
    run = Run(show.stage, clip.name, clip.arguments, fast=show.take.switches.fast)
    length: Ticks = max(run.length, 1)
    marks = {name: [Mark(time, 0) for time in times] for name, times in run.marks.items()}
    show.wagers.append(0)
    show.phases.append(Phase(PHASE, PHASE, 0, length, marks=marks))
    show.now = length
    return Staging(show, [Shot(0, lambda _: ())], "press")
