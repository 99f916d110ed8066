"""A project made before its template gained a phase, a duration, a layer or an asset takes the template's."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from studio.base.json_merge import woven
from studio.project.changes.resize import resize_stage
from studio.project.edits import ABSENT, ValuePath, edited, value_at
from studio.project.project import Project, file_of
from studio.project.settings import ORIENTATIONS
from studio.project.templates import template_project
from studio.project.timing_for_flow import timing_for_flow


def filled_in(project: Project) -> Project:
    if not (paths := list(_gaps(project))):
        return project
    if project.settings.is_own:
        return replace(project, timing=timing_for_flow(project))
    template = template_project(project.settings.stock)
    for orientation in ORIENTATIONS:
        template = edited(template, resize_stage(template, orientation, project.settings.stage(orientation)))
    # A clip that it takes may need layers and assets.
    while paths := [path for path in paths if value_at(template, path) is not ABSENT]:
        for path in paths:
            project = _with_value(project, template, path)
        paths = list(_gaps(project))
    return replace(project, timing=timing_for_flow(project))


def gaps_by_file(project: Project) -> dict[str, list[str]]:
    """The places that `filled_in` fills."""
    places: dict[str, list[str]] = {}
    for part, *steps in _gaps(project):
        file = file_of(str(part), str(steps[0]))
        places.setdefault(file, []).append(".".join(map(str, steps)))
    return places


def filling_notice(gaps: Mapping[str, list[str]]) -> str:
    listed = "; ".join(f"{', '.join(places)} in {file}" for file, places in gaps.items())
    return f"The template’s values are used for what the project lacks: {listed}." if gaps else ""


def _gaps(project: Project) -> Iterator[ValuePath]:
    words, phases = project.vocabulary, project.timing.phases
    new = [name for name in words.phases if name not in phases]
    for name, spec in words.phases.items():
        if name in new:
            yield "timing", "phases", name
        else:
            lacking = (key for key in spec.durations if key not in phases[name].durations)
            yield from (("timing", "phases", name, "durations", key) for key in lacking)
    if project.settings.is_own:
        return
    wanted: list[ValuePath] = [
        *(("layout", "layers", name) for name in project.flow_layers()),
        *(("assets", "assets", key) for key in project.flow_assets()),
        *(("clips", name) for name in words.clips),
        *(("captions", "words", key) for key in words.captions),
        # Any other block or popup that is absent is one that people have yet to write.
        *(("animations", "phases", name) for name in new),
        *(("document", "popups", name) for name, spec in words.popups.items() if spec.phases[0] in new),
    ]
    for path in (each for each in wanted if value_at(project, each) is ABSENT):
        if value_at(template_project(project.settings.stock), path) is not ABSENT:
            yield path


def _with_value(own: Any, template: Any, path: ValuePath) -> Any:
    """Not through `edited`, which would refuse each step but the last. A key takes the template's place."""
    if not path:
        return template
    key, rest = str(path[0]), path[1:]
    if isinstance(own, dict):
        values = own | {key: _with_value(own.get(key), template[key], rest)}
        return {name: values[name] for name in woven(own, (name for name in template if name in values))}
    update = {key: _with_value(getattr(own, key), getattr(template, key), rest)}
    return own.model_copy(update=update) if isinstance(own, BaseModel) else replace(own, **update)
