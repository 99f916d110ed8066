"""Taking a part into a project and dropping one, and the card part's piles, as changes for `edited`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.model import validate
from studio.project.changes.dependency_edits import brought, left_behind
from studio.project.changes.emitters import appended, new_layer
from studio.project.dependencies import Use, action_uses, part_uses, symbol_uses
from studio.project.edits import ABSENT, Changes, Edits
from studio.project.flow.parts.cards import AIR, Pile
from studio.project.flow.parts.registry import CARDS, REELS, find_part, why_missing
from studio.project.flow.steps import ActionStep, step_place
from studio.project.names import usable_name
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, TEMPLATES
from studio.project.symbols import SymbolTable
from studio.project.templates import sample_home, template_project

PILES = ("flow", "parts", CARDS, "piles")
_PILE_STEP = 0.25
"""Of the stage, between one new pile and the next."""


def sample_with(part: str) -> Project | None:
    return next((each for each in map(template_project, TEMPLATES) if part in each.flow.parts), None)


def take_part(project: Project, root: Path, name: str) -> Changes:
    """With the layers, clips, art and sounds that its sample gives it. What the project has already stays."""
    if name in project.flow.parts:
        return {}
    if (spec := find_part(name)) is None:
        raise InputError(why_missing(name))
    settings, changes = validate(spec.settings, {}, place=name), Edits()
    if sample := sample_with(name):
        uses = [*part_uses(name, settings), *_sample_uses(sample, name)]
        if name == REELS and project.symbols == SymbolTable():
            uses += symbol_uses(sample)
            changes["symbols",] = sample.symbols
        template, assets = sample.settings.template, sample.assets.assets
        changes |= brought(project, root, sample, uses, lambda key: sample_home(assets[key].file, template))
    for layer in spec.wants(settings).layers:
        if layer not in project.layout.layers:
            changes.setdefault(("layout", "layers", layer), new_layer(project) | {"depth": 10})
    return changes | {("flow", "parts", name): settings}


def drop_part(project: Project, name: str) -> Changes:
    """With what only it used."""
    for path, step in project.outline.steps():
        if isinstance(step, ActionStep) and step.part == name:
            raise InputError(f"the flow still has steps that use {name}, such as {step_place(path)}")
    parts = {key: each for key, each in project.flow.parts.items() if key != name}
    after = replace(project, flow=project.flow.model_copy(update={"parts": parts}))
    uses, changes = [*part_uses(name, project.flow.parts[name])], Edits()
    if sample := sample_with(name):
        uses += _sample_uses(sample, name)
    if name == REELS:
        uses += symbol_uses(project)
        changes["symbols",] = SymbolTable()
    return changes | left_behind(project, after, uses) | {("flow", "parts", name): ABSENT}


def _sample_uses(sample: Project, part: str) -> Iterator[Use]:
    """What the sample gives to the part's actions, and plays on their marks."""
    roots, marks = sample.timing.roots(), set[str]()
    for _, step in sample.outline.steps():
        if isinstance(step, ActionStep) and step.part == part:
            marks.update(sample.outline.actions[step.do].marks)
            yield from action_uses(step)
    rows = (row for row in sample.timing.cues if row.starts_sound and roots[row.id].mark in marks)
    yield from (("assets", row.target) for row in rows)


def usual_sounds(project: Project, action: str, phase: str) -> Changes:
    """Rows that play on the action's marks what its sample does, where the phase has none there yet."""
    sample, spec = sample_with(action.partition(".")[0]), project.outline.actions.get(action)
    if not (sample and spec):
        return {}
    taken, rows = {row.anchor for row in project.timing.cues}, dict[str, dict[str, Any]]()
    for row in sample.timing.cues:
        mark = row.anchor.partition(".")[2]
        is_usual = row.action == "play_sound" and not row.follows and mark in spec.marks
        if is_usual and row.target in project.asset_keys("sound") and f"{phase}.{mark}" not in taken:
            rows.setdefault(mark, dict(row) | {"anchor": f"{phase}.{mark}"})
    return appended(project, rows.values())


def add_pile(project: Project, typed: str) -> Changes:
    """On the stage layer of that name. A new layer lies clear of the other piles, below cards in flight."""
    name, layers = usable_name(typed), project.layout.layers
    piles: Mapping[str, Pile] = project.flow.parts[CARDS].piles
    if name in piles:
        raise InputError(f"there is a pile called {name!r} already")
    changes: Edits = {(*PILES, name): Pile()}
    if name not in layers:
        layer: dict[str, Any] = new_layer(project) | {"depth": layers[AIR].depth - 1}
        row, column = divmod(len(piles) % 6, 3)
        for orientation in ORIENTATIONS:
            stage, across = project.settings.stage(orientation), (-1, 1, 0)[column]
            layer[orientation] = {
                "x": round(stage.width * (0.5 + across * _PILE_STEP)),
                "y": round(stage.height * (0.4 + row * _PILE_STEP)),
            }
        changes["layout", "layers", name] = layer
    return changes


def remove_pile(project: Project, name: str) -> Changes:
    """Its layer goes too, unless something else names it."""
    settings = project.flow.parts[CARDS]
    piles = {key: each for key, each in settings.piles.items() if key != name}
    parts = project.flow.parts | {CARDS: settings.model_copy(update={"piles": piles})}
    after = replace(project, flow=project.flow.model_copy(update={"parts": parts}))
    return left_behind(project, after, [("layers", name)]) | {(*PILES, name): ABSENT}
