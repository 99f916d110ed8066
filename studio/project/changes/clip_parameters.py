"""Adding, renaming and removing a clip's parameters, as changes for `edited`."""

from typing import Any

from studio.base.errors import InputError
from studio.project.changes.cue_edits import CUES
from studio.project.changes.flow_names import clip_uses, with_key_renamed
from studio.project.clips.faults import faults
from studio.project.clips.parameters import MENTION, ParameterType
from studio.project.edits import ABSENT, Changes, Edits, ValuePath, value_at
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.templates import template_project

SAMPLES: dict[ParameterType, tuple[str, Any]] = {
    "money": ("amount", 12_000),
    "number": ("number", 1),
    "text": ("words", "TEXT"),
    "place": ("to", "balance"),
    "symbol": ("symbol", ""),
}
"""The name and the sample that a new parameter of each type has. Cue rows fill in `amount` by themselves."""
_SAMPLE_BET = 100


def add_parameter(project: Project, clip: str, kind: ParameterType) -> Changes:
    name, sample = SAMPLES[kind]
    name = unused_name(name, project.clips[clip].parameters)
    return {("clips", clip, "parameters", name): {"type": kind, "sample": sample}}


def add_tiers(project: Project, clip: str) -> Changes:
    """The count runs in the section named `count`, or else the longest. It brings its two parameters."""
    found = project.clips[clip]
    tiers = {"section": max(found.sections, key=lambda each: (each.name == "count", each.ms)).name}
    changes: Edits = {("clips", clip, "tiers"): tiers}
    for field, sample in (("amount", SAMPLES["money"][1]), ("bet", _SAMPLE_BET)):
        tiers[field] = field
        if field not in found.parameters or found.parameters[field].type != "money":
            tiers[field] = unused_name(field, found.parameters)
            changes["clips", clip, "parameters", tiers[field]] = {"type": "money", "sample": sample}
    return changes


def remove_parameter(project: Project, clip: str, name: str) -> Changes:
    if use := _use_of(project, clip, name):
        raise InputError(f"{name!r} is still used by {use}")
    given = {(*path, name): ABSENT for path in _givers(project, clip, name)}
    return {("clips", clip, "parameters", name): ABSENT, **given}


def _givers(project: Project, clip: str, name: str) -> list[ValuePath]:
    """The tables in which the flow gives the clip that parameter."""
    tables = ((*path, "given") for path in clip_uses(project, clip))
    return [path for path in tables if name in value_at(project, path)]


def _use_of(project: Project, clip: str, name: str) -> str:
    """The first place that would be at fault without it. Empty if there is none."""
    found = project.clips[clip]
    others = {key: each for key, each in found.parameters.items() if key != name}
    return next((place for place, _ in faults(found.model_copy(update={"parameters": others}))), "")


def _is_given_by_the_game(project: Project, clip: str, name: str) -> bool:
    if clip in (*project.vocabulary.essential_clips, *project.reel_clips()):
        return any(
            name in each.parameters for each in template_project(project.settings.stock).clips.values()
        )
    # A step that goes on with a clip gives it nothing.
    steps = (value_at(project, path) for path in clip_uses(project, clip))
    givens = [
        each.given
        for each in steps
        if each.given or getattr(each, "stretch", "") not in ("count", "after_count")
    ]
    if name in ("amount", "bet", "width", "height") and any(name not in each for each in givens):
        return True
    return name in ("amount", "bet") and any(
        row.clip == clip and name not in row.arguments for row in project.timing.cues
    )


def rename_parameter(project: Project, clip: str, name: str, new_name: str) -> Changes:
    def follow(value: Any) -> Any:
        if isinstance(value, dict):
            if value.get("parameter") == name:
                return value | {"parameter": new_name}
            return {key: follow(each) for key, each in value.items()}
        if isinstance(value, str):
            return MENTION.sub(lambda at: at[0].replace(name, new_name, 1) if at[1] == name else at[0], value)
        return [*map(follow, value)] if isinstance(value, list) else value

    found = project.clips[clip]
    if (
        new_name != name
        and _is_given_by_the_game(project, clip, name)
        and (use := _use_of(project, clip, name))
    ):
        raise InputError(f"the game fills in {name!r} by that name, so {use} would show only the sample")
    data = follow(found.model_dump(mode="json"))
    data["parameters"] = with_key_renamed(data["parameters"], name, new_name, "parameter")
    if found.tiers:
        data["tiers"] |= {
            field: new_name for field in ("amount", "bet") if getattr(found.tiers, field) == name
        }
    changes: Edits = {("clips", clip): data}
    for position, row in enumerate(project.timing.cues):
        if row.clip == clip and name in row.arguments:
            changes[*CUES, position, "arguments"] = with_key_renamed(
                row.arguments, name, new_name, "parameter"
            )
    for path in _givers(project, clip, name):
        changes[path] = with_key_renamed(value_at(project, path), name, new_name, "parameter")
    return changes
