"""Where each of a project's assets is used."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from studio.base.time import Ticks
from studio.play.played_scenarios import scenario_timelines, showings
from studio.project.assets import LABEL_FONT
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.timeline.failed_assets import asset_of, own_assets
from studio.timeline.nodes import Particles
from studio.timeline.timeline import Timeline


class Use(NamedTuple):
    kind: Literal["layer", "preset", "clip", "cue", "game"]
    name: str


def asset_uses(project: Project) -> dict[str, list[Use]]:
    """By key, with the textures that presets name and the project lacks. An unused asset has no entry.

    The layers are those that draw the asset in some scenario. Where none does and the template needs it
    all the same, the use is the game itself.
    """
    found: defaultdict[str, dict[Use, None]] = defaultdict(dict)
    for key, use in (*_drawn(project), *_named(project)):
        found[key][use] = None
    for key in project.flow_assets():
        found.setdefault(key, {Use("game", project.settings.template): None})
    return {key: list(uses) for key, uses in found.items()}


def _named(project: Project) -> Iterator[tuple[str, Use]]:
    for layer, name in project.emitters().items():
        yield project.presets[name].texture, Use("layer", layer)
    for name, preset in project.presets.items():
        yield preset.texture, Use("preset", name)
    for row in project.timing.cues:
        if row.subject == "sound":
            yield row.target, Use("cue", row.id)
    for name, clip in project.clips.items():
        yield from ((key, Use("clip", name)) for key, _ in clip.assets())
        yield from ((project.presets[each].texture, Use("clip", name)) for each in clip.presets().values())


def _drawn(project: Project) -> Iterator[tuple[str, Use]]:
    for orientation in ORIENTATIONS:
        for timeline in scenario_timelines(project, orientation=orientation).values():
            # The flow shows the same things each time that it comes to a phase.
            for phase in {phase.name: phase for phase in timeline.phases}.values():
                for key, layer in _drawn_at(timeline, (phase.start + phase.end) // 2):
                    yield key, Use("layer", layer)


def phase_assets(project: Project, phase: str) -> list[str]:
    """What the phase draws and plays."""
    nodes = (
        node
        for _, timeline, shown in showings(project).get(phase, [])[:1]
        for part in (0.25, 0.9)
        for node in timeline.game_nodes(shown.start + int((shown.end - shown.start) * part))
    )
    return own_assets(project, phase, nodes)


def _drawn_at(timeline: Timeline, time: Ticks) -> Iterator[tuple[str, str]]:
    """Each asset with its layer. Emitters are left to the cue rows that start them."""
    for node in timeline.game_nodes(time):
        key = None if isinstance(node.content, Particles) else asset_of(node)
        if key and (key != LABEL_FONT or key in timeline.project.assets.assets):
            yield key, node.layer
