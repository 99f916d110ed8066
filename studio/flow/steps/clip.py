"""The step `clip`."""

from studio.base.time import NEVER, Ticks
from studio.flow.arguments import as_layer, as_length, as_place, for_clip
from studio.flow.performance import Performance
from studio.flow.scene import Overlay
from studio.project.clips.clip import Clip
from studio.project.clips.stretches import STRETCHES, Stretch, leaving, sections_of
from studio.project.flow.steps import ClipStep, StepPath
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.clips.run import EACH_TIER, FIRST_TIER
from studio.timeline.spots import Spot

_WORK = 25


def play_clip(playing: Performance, step: ClipStep, path: StepPath) -> None:
    show, scene = playing.show, playing.scene
    playing.spend(_WORK)
    if step.waits and not scene.overlapping and step.stays == "no":
        playing.takes_time(path)
        begun = playing.unfinished.pop(step.clip, None)
        clip = begun if begun and step.stretch in ("count", "after_count") else _begin(playing, step)[0]
        if step.stretch not in ("whole", "after_count"):
            playing.unfinished[step.clip] = clip
        show.play_clip(
            clip, scene.drawing(), step.stretch, lambda elapsed: show.drawing("press_prompt").looped(elapsed)
        )
        scene.obey_skip()
        return
    if step.waits or step.stays == "phase":
        playing.takes_time(path)
    # Numbered within the round, so that a recording that starts there has the same particles.
    playing.playings[step.clip] += 1
    clip, spot = _begin(playing, step, f"{step.clip}[#{playing.playings[step.clip]}]")
    run = clip.run
    settled = run.sections[run.clip.looping] if step.stays != "no" and run.clip.looping else run.length
    place = (spot.x, spot.y) if spot and step.at is not None else None
    scene.start(Overlay(clip, settled, playing.owners.get(step.stays), place))
    if scene.in_phase:
        for name, offsets in clip.marks(sections_of(run.clip, "whole")).items():
            show.mark(name, *(each for each in offsets if each <= settled))
    if step.waits:
        scene.linger(settled)


def _begin(playing: Performance, step: ClipStep, label: str = "") -> tuple[PhasedClip, Spot | None]:
    show = playing.show
    given = {name: playing.evaluate(each) for name, each in step.given.items()}
    arguments = for_clip(show, step.clip, show.amounts | given)
    clip = show.project.clips[step.clip]
    playing.spend(len(clip.layers))
    spot = as_layer(step.on, show.spots) if step.on else None
    if step.at is not None:
        x, y = as_place(playing.evaluate(step.at), show.spots)
        spot = (spot or show.stage.middle)._replace(x=x, y=y)
    wanted = step.lengths if step.length is None else {"whole": step.length, **step.lengths}
    lengths: dict[str, Ticks] = {name: as_length(playing.evaluate(each)) for name, each in wanted.items()}
    stretches: dict[Stretch, Ticks] = {name: lengths[name] for name in STRETCHES if name in lengths}
    sections = _of_sections(clip, lengths)
    if step.stays != "no" and clip.looping:
        stretches, sections[clip.looping] = {}, NEVER
    return show.begin_clip(step.clip, arguments, stretches, sections, spot, label), spot


def _of_sections(clip: Clip, lengths: dict[str, Ticks]) -> dict[str, Ticks]:
    """Artists name sections freely, so the flow knows them by where they come."""
    names = {"enter": clip.sections[0].name, "first_tier": FIRST_TIER, "each_tier": EACH_TIER}
    if "leave" in lengths and leaving(clip, sections_of(clip, "whole")):
        names["leave"] = clip.sections[-1].name
    return {own: lengths[name] for name, own in names.items() if name in lengths}
