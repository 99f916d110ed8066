"""The step `clip`."""

from collections.abc import Mapping

from msgspec import Struct

from studio.base.time import NEVER, Ticks
from studio.flow.arguments import as_layer, as_place, for_clip
from studio.flow.clip_playing import play_through
from studio.flow.directions import Length, ticks
from studio.flow.performance import Performance
from studio.flow.scene import Overlay, Scene
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import Argument
from studio.project.clips.stretches import STRETCHES, Stretch, leaving, sections_of
from studio.project.flow.steps import ClipStep, StepPath
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.clips.run import EACH_TIER, FIRST_TIER
from studio.timeline.director import Director
from studio.timeline.spots import Spot

_WORK = 50


class _Given(Struct, frozen=True):
    """A step's values."""

    step: ClipStep
    arguments: dict[str, Argument]
    lengths: dict[str, Length]
    spot: Spot | None


def play_clip(playing: Performance, step: ClipStep, path: StepPath) -> None:
    if step.waits or step.stays == "phase":
        playing.require_phase()
    playing.spend(_WORK)
    given = _given(playing, step)
    if step.waits and not playing.scene.overlapping and step.stays == "no":
        playing.spend_time(path, _play, given)
        return
    playing.staying.add(owner := playing.owners.get(step.stays))
    # Numbered within the round, so that a recording that starts there has the same particles.
    playing.playings[step.clip] += 1
    label = f"{step.clip}[#{playing.playings[step.clip]}]"
    if step.waits:
        playing.spend_time(path, _start, given, label, owner)
    else:
        playing.direct(_start, given, label, owner)


def _given(playing: Performance, step: ClipStep) -> _Given:
    show = playing.show
    values = {name: playing.evaluate(each) for name, each in step.given.items()}
    arguments = for_clip(show, step.clip, show.amounts | values)
    spot = as_layer(step.on, show.spots) if step.on else None
    if step.at is not None:
        x, y = as_place(playing.evaluate(step.at), show.spots)
        spot = (spot or show.stage.middle)._replace(x=x, y=y)
    wanted = step.lengths if step.length is None else {"whole": step.length, **step.lengths}
    return _Given(step, arguments, {name: playing.length(each) for name, each in wanted.items()}, spot)


def _begun(scene: Scene, given: _Given, label: str = "") -> PhasedClip:
    lengths = {name: ticks(scene.show, each) for name, each in given.lengths.items()}
    return begin_clip(scene.show, given.step, given.arguments, lengths, given.spot, label)


def begin_clip(
    show: Director,
    step: ClipStep,
    arguments: Mapping[str, Argument],
    lengths: dict[str, Ticks],
    spot: Spot | None = None,
    label: str = "",
) -> PhasedClip:
    clip = show.project.clips[step.clip]
    stretches: dict[Stretch, Ticks] = {name: lengths[name] for name in STRETCHES if name in lengths}
    sections = _of_sections(clip, lengths) if len(lengths) > len(stretches) else {}
    if step.stays != "no" and clip.looping:
        stretches, sections[clip.looping] = {}, NEVER
    return show.begin_clip(step.clip, arguments, stretches, sections, spot, label)


def _play(scene: Scene, given: _Given) -> None:
    show, step = scene.show, given.step
    begun = scene.unfinished.pop(step.clip, None)
    clip = begun if begun and step.stretch in ("count", "after_count") else _begun(scene, given)
    if step.stretch not in ("whole", "after_count"):
        scene.unfinished[step.clip] = clip
    play_through(
        show,
        clip,
        scene.drawing(),
        step.stretch,
        lambda elapsed: show.drawing("press_prompt").looped(elapsed),
    )
    scene.obey_skip()


def _start(scene: Scene, given: _Given, label: str, owner: object) -> None:
    clip, step = _begun(scene, given, label), given.step
    settled = settled_at(clip, step)
    place = (given.spot.x, given.spot.y) if given.spot and step.at is not None else None
    scene.start(Overlay(clip, settled, owner, place))
    if scene.in_phase:
        for name, offsets in clip.marks(range(len(clip.clip.sections))).items():
            scene.show.mark(name, *[each for each in offsets if each <= settled])
    if step.waits:
        scene.linger(settled)


def settled_at(clip: PhasedClip, step: ClipStep) -> Ticks:
    """Its own time from which it only stands or loops."""
    sections, looping = clip.clip.sections, step.stays != "no" and clip.clip.looping
    moving = [section.name for section in sections].index(looping) if looping else len(sections)
    return clip.span(range(moving))[1]


def _of_sections(clip: Clip, lengths: dict[str, Ticks]) -> dict[str, Ticks]:
    """Artists name sections freely, so the flow knows them by where they come."""
    names = {"enter": clip.sections[0].name, "first_tier": FIRST_TIER, "each_tier": EACH_TIER}
    if "leave" in lengths and leaving(clip, sections_of(clip, "whole")):
        names["leave"] = clip.sections[-1].name
    return {own: lengths[name] for name, own in names.items() if name in lengths}
