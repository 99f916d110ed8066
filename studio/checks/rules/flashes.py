"""Nothing flashes beyond WCAG's limits. It takes seconds, and a renderer, so its caller makes the rule."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from pydantic import TypeAdapter

from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.checks.finding import Moment, listed
from studio.checks.moving_captures import MovingCapture, moving_captures
from studio.checks.rule import STAGE, Findings, Rule, fault, told
from studio.flashes.hazard import Hazard
from studio.flashes.scenarios import Look, Playing, looks_at
from studio.flashes.standards import TITLES
from studio.flashes.stretches import Advance
from studio.flashes.verdict_cache import remembered
from studio.project.media import Media
from studio.project.project import Project
from studio.references.answer_cache import engine
from studio.references.content_hashes import asset_hashes
from studio.references.hashing import hash_capture, hash_data
from studio.references.record import FOLDER
from studio.references.store import capture_path
from studio.timeline.timeline import Timeline

Draw: TypeAlias = Callable[[Project, Media, list[Look]], list[tuple[Playing, Hazard]]]

KEY, MANY = "flashing", "places flash too much"
_LIMIT = f"{TITLES['wcag']} allows 3 a second, or 25%."


class _Flashing(NamedTuple):
    playing: Playing
    time: Ticks
    message: str


_OF_SCENARIOS, _OF_A_CAPTURE = TypeAdapter(list[_Flashing]), TypeAdapter(list[str])


def flashing_rule(draw: Draw, advance: Advance = lambda _: None) -> Rule:
    def find(project: Project, media: Media) -> Findings:
        yield from _in_scenarios(project, media, draw)
        yield from _in_references(media, advance)

    return Rule(KEY, MANY, STAGE, "", find)


def _in_scenarios(project: Project, media: Media, draw: Draw) -> Findings:
    try:
        found = remembered(_look_of(project, media), _OF_SCENARIOS, partial(_drawn, project, media, draw))
    except InputError as error:
        message = f"The scenarios could not be drawn, to look for flashing: {told(error, media)}"
        yield fault(("scenarios",), message, severity="warning")
        return
    for (name, orientation, fast), time, message in found:
        yield fault(("scenarios", name), message, moment=Moment(name, time, orientation, fast))


def _look_of(project: Project, media: Media) -> str:
    """Names all that the frames depend on. A skeleton with no runtime is drawn as a placeholder."""
    unseen = {"document": {"sign_offs"}}
    values = {
        file: content.model_dump_json(exclude=unseen.get(file.removesuffix(".json")))
        for file, content in project.files().items()
    }
    posed = [bool((rig := media.rig(key)) and not rig.obstacle) for key in project.asset_keys("skeleton")]
    return hash_data(engine(), values, asset_hashes(media.root, project), posed)


def _drawn(project: Project, media: Media, draw: Draw) -> list[_Flashing]:
    """One for each phase and kind, however many scenarios show it."""
    found: dict[object, _Flashing] = {}
    for playing, hazard in draw(project, media, looks_at(project)):
        timeline = playing.timeline(project)
        phase = timeline.phase_at((hazard.start + hazard.end) // 2).name
        clips = _clips_throughout(timeline, hazard)
        message = f"In {playing.title}, {phase} has {hazard.what} over {hazard.extent}, from {hazard.when}"
        message += f". Clips playing then: {listed(clips)}" if clips else ""
        found.setdefault((phase, hazard.kind), _Flashing(playing, hazard.start, f"{message}. {_LIMIT}"))
    return list(found.values())


def _clips_throughout(timeline: Timeline, hazard: Hazard) -> list[str]:
    moments = (hazard.start + (hazard.end - hazard.start) * part // 10 for part in (1, 9))
    early, late = (
        {each.drawing.run.name for each in timeline.drawings_at(time) if not each.drawing.is_still}
        for time in moments
    )
    return sorted(early & late)


def _in_references(media: Media, advance: Advance) -> Findings:
    for capture in moving_captures(media.root):
        path = FOLDER, capture.reference
        try:
            content = hash_capture(media.root, capture_path(media.root, capture.version))
            pace = capture.version.captured and capture.version.captured.recipe.fps
            judge = partial(_in_words, capture, media, advance)
            for words in remembered(hash_data(engine(), content, pace), _OF_A_CAPTURE, judge):
                yield fault(path, f"{capture.title} has {words}. {_LIMIT}")
        except InputError as error:
            message = f"{capture.title} could not be checked for flashing: {told(error, media)}."
            yield fault(path, message, severity="warning")


def _in_words(capture: MovingCapture, media: Media, advance: Advance) -> list[str]:
    """The first of each kind."""
    firsts = {each.kind: each for each in reversed(capture.hazards(media.root, "wcag", advance))}
    return [f"{each.what} over {each.extent}, from {each.when}" for each in firsts.values()]
