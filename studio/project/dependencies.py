"""Which clips, layers, presets, assets and captions a flow's file or some cue rows need."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from studio.project.flow.files import Fixture, FlowFile
from studio.project.flow.parts.registry import find_part
from studio.project.flow.steps import ActionStep, AnyStep, ClipStep, expressions_of, walk
from studio.project.project import Project
from studio.project.timing import CueRow

Use: TypeAlias = tuple[str, str]
"""One of `KINDS`, and a name."""
KINDS: dict[str, tuple[str, ...]] = {
    "clips": ("clips",),
    "presets": ("presets",),
    "layers": ("layout", "layers"),
    "assets": ("assets", "assets"),
    "captions": ("captions", "words"),
}
"""With the path of each one's table."""
_QUOTED = re.compile(r"""['"]([\w-]+)['"]""")


def tables_of(project: Project) -> dict[str, Mapping[str, Any]]:
    return {
        "clips": project.clips,
        "presets": project.presets,
        "layers": project.layout.layers,
        "assets": project.assets.assets,
        "captions": project.captions.words,
    }


def steps_of(file: FlowFile) -> Iterator[AnyStep]:
    return (step for _, routine in file.every_routine() for _, step in walk(routine.steps, ()))


def parts_used(file: FlowFile) -> list[str]:
    return [*dict.fromkeys(step.part for step in steps_of(file) if isinstance(step, ActionStep))]


def file_uses(file: FlowFile) -> Iterator[Use]:
    """A name between quotes in an expression may be a layer's, an asset's or a caption's."""
    for each in (*file.scene, *steps_of(file)):
        if isinstance(each, Fixture | ClipStep):
            yield from (("clips", each.clip), ("layers", each.on or ""))
        elif isinstance(each, ActionStep):
            yield from action_uses(each)
    yield from (("layers", name) for phase in file.phases.values() for name in phase.needs)
    yield from (("captions", key) for key in file.captions)
    texts = (text for each in (*steps_of(file), *file.scene) for _, text in expressions_of(each))
    words = (word for text in texts for word in _QUOTED.findall(text))
    yield from ((kind, word) for word in words for kind in ("layers", "assets", "captions"))


def layers_named_by_the_flow(project: Project) -> set[str]:
    named = (use for file in project.outline.files.values() for use in file_uses(file))
    return {*project.vocabulary.layers, *(name for kind, name in named if kind == "layers")}


def action_uses(step: ActionStep) -> Iterator[Use]:
    part, _, name = step.do.partition(".")
    if (spec := find_part(part)) and (action := spec.actions.get(name)):
        named = (str(step.given.get(key)) for key, each in action.arguments.items() if each.kind == "clip")
        yield from (("clips", clip) for clip in (*action.clips, *named))
        yield from (("layers", layer) for layer in action.needs)
        yield from (("captions", key) for key in action.captions)


def part_uses(name: str, settings: Any) -> Iterator[Use]:
    if spec := find_part(name):
        wants = spec.wants(settings)
        yield from (("layers", each) for each in wants.layers)
        yield from (("clips", each) for each in wants.clips)
        yield from (("assets", each) for each in wants.assets)


def row_uses(rows: Iterable[CueRow]) -> Iterator[Use]:
    for row in rows:
        yield "layers" if row.layer else "assets", row.target
        if row.clip:
            yield "clips", row.clip
        words = (each for each in row.arguments.values() if isinstance(each, str))
        yield from ((kind, word) for word in words for kind in ("layers", "assets"))


def symbol_uses(project: Project) -> Iterator[Use]:
    return (("clips", name) for name in sorted(project.reel_clips()))


def with_their_needs(project: Project, uses: Iterable[Use], without: Project | None = None) -> list[Use]:
    """Those of `uses` that the project has, and all that they need in turn. None that `without` has."""
    tables, others = tables_of(project), tables_of(without) if without else dict.fromkeys(KINDS, ())
    found: dict[Use, None] = {}
    waiting = list(uses)
    for kind, name in waiting:
        if (kind, name) in found or name not in tables[kind] or name in others[kind]:
            continue
        found[kind, name], content = None, tables[kind][name]
        if kind == "clips":
            waiting += (("layers", each) for _, each in content.stage_layers())
            waiting += (("presets", each) for each in content.presets().values())
            waiting += (("assets", key) for key, _ in content.assets())
        elif kind == "layers":
            waiting += (("layers", content.anchor), ("layers", content.fly_to), ("presets", content.preset))
        elif kind == "presets":
            waiting.append(("assets", content.texture))
    return list(found)
