"""Skeletons can be posed, are as the project knows them, and have what its clips ask for."""

from collections.abc import Iterator

from studio.checks.finding import listed
from studio.checks.rule import FILES, Findings, fault, rule, told
from studio.project.clips.clip import Clip
from studio.project.clips.faults import is_event_mark, marks_used
from studio.project.clips.parameters import mentioned
from studio.project.clips.timing import TIER
from studio.project.intake.skeleton_facts import changed_skeletons
from studio.project.media import Media
from studio.project.project import Project
from studio.skeletons.facts import Facts
from studio.skeletons.runtimes import NoRuntimeError


@rule("skeleton-unposed", "skeletons show as placeholders", ("assets", FILES))
def unposed(project: Project, media: Media) -> Findings:
    lacking: dict[str, list[str]] = {}
    for key in project.asset_keys("skeleton"):
        obstacle = rig.obstacle if (rig := media.rig(key)) else None
        if isinstance(obstacle, NoRuntimeError):
            lacking.setdefault(obstacle.cause, []).append(key)
        elif obstacle:
            yield fault(("assets", "assets", key), f"The skeleton {key}: {told(obstacle, media)}.")
    for cause, keys in lacking.items():
        message = f"Placeholders show for {listed(keys)}, and cannot be captured. Each {cause}."
        yield fault(("assets", "assets", keys[0]), message, severity="warning")


@rule("skeleton-changed", "skeletons have changed since they were read", ("assets", FILES))
def changed(project: Project, media: Media) -> Findings:
    for key in changed_skeletons(project, media.root):
        advice = "Open the project with its Spine runtime and save it, or import the skeleton again"
        message = f"The files of {key} have changed, so its events and stills may be old. {advice}."
        yield fault(("assets", "assets", key), message)


@rule("skeleton-lacks", "clips ask skeletons for what they lack", ("clips", "assets", "settings"))
def lacks(project: Project, _: Media) -> Findings:
    for name, clip in project.clips.items():
        for layer, skeleton in clip.skeletons().items():
            facts = project.assets.assets[skeleton.asset].facts
            if facts and (lacking := [*dict.fromkeys(_lacking(project, clip, layer, facts))]):
                message = f"{skeleton.asset} has no {', no '.join(lacking[:5])}, which the clip {name} uses."
                yield fault(("clips", name, "layers", layer), message)
        for mark in marks_used(clip) if clip.skeletons() else ():
            if is_event_mark(clip, mark) and mark not in project.event_marks(clip):
                yield fault(("clips", name), f"The clip {name} waits for {mark}, and there is no such event.")


def _lacking(project: Project, clip: Clip, layer: str, facts: Facts) -> Iterator[str]:
    skeleton, tiers = clip.skeletons()[layer], project.settings.big_win.tiers.values()
    for play in skeleton.plays:
        names = (play.animation.replace(f"{{{TIER}}}", each.title) for each in tiers)
        for name in names if clip.tiers else [play.animation]:
            if name and not (mentioned(name) or facts.animation_named(name)):
                yield f"animation {name!r}"
    if skeleton.skin and not mentioned(skeleton.skin) and skeleton.skin not in facts.skins:
        yield f"skin {skeleton.skin!r}"
    for seat in (each.seat for each in clip.layers.values() if each.parent == layer and each.seat):
        if seat.name not in (facts.slots if seat.kind == "slot" else facts.bones):
            yield f"{seat.kind} {seat.name!r}"
