"""Where each of a project's assets is used."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from studio.base.time import NEVER
from studio.flow.build import build_timeline
from studio.play.scripts import scripted_log
from studio.project.assets import LABEL_FONT
from studio.project.project import Project
from studio.timeline.log import Take
from studio.timeline.nodes import Art, Label


class Use(NamedTuple):
    kind: Literal["layer", "preset", "cue", "game"]
    name: str


def asset_uses(project: Project) -> dict[str, list[Use]]:
    """By key, with the textures that presets name and the project lacks. An unused asset has no entry.

    The layers are those that draw the asset in some scenario. Where none does and the template needs it
    all the same, the use is the game itself.
    """
    found: defaultdict[str, dict[Use, None]] = defaultdict(dict)
    for key, use in (*_drawn(project), *_named(project)):
        found[key][use] = None
    for key in project.vocabulary.assets:
        found.setdefault(key, {Use("game", project.settings.template): None})
    return {key: list(uses) for key, uses in found.items()}


def _named(project: Project) -> Iterator[tuple[str, Use]]:
    for layer, name in project.emitters().items():
        yield project.presets[name].texture, Use("layer", layer)
    for name, preset in project.presets.items():
        yield preset.texture, Use("preset", name)
    for row in project.timing.cues:
        if row.subject != "emitter" and row.target in project.assets.assets:
            yield row.target, Use("cue", row.id)


def _drawn(project: Project) -> Iterator[tuple[str, Use]]:
    has_label_font = LABEL_FONT in project.assets.assets
    for scenario in project.scenarios.values():
        log = scripted_log(project, scenario, 0, lambda _declined: None)
        for take in (Take(log=log, orientation="landscape"), Take(log=log, orientation="portrait")):
            timeline = build_timeline(project, take)
            # The flow shows the same things each time that it comes to a phase.
            for phase in {phase.name: phase for phase in timeline.phases if phase.end != NEVER}.values():
                for node in timeline.game_nodes((phase.start + phase.end) // 2):
                    if isinstance(node.content, Art):
                        yield node.content.key, Use("layer", node.layer)
                    elif isinstance(node.content, Label) and (node.content.font or has_label_font):
                        yield node.content.font or LABEL_FONT, Use("layer", node.layer)
