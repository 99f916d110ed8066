"""First drafts of steps, clips and routines, fitted to the values of a real round."""

import re
from typing import Any

from studio.flow.expression_offers import Offer, is_an_amount, likely, parts_of, value_or_none
from studio.flow.step_visits import Visit
from studio.project.changes.flow_steps import StepEdit, enclosing, new_phase_name, settled
from studio.project.changes.new_layers import text_layer
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import MAX_NUMBER, MAX_WORDS
from studio.project.edits import unchecked
from studio.project.flow.files import Routine
from studio.project.flow.parts.registry import CARDS
from studio.project.flow.steps import ActionStep, ClipStep, EachStep, Expression, PhaseStep, StepPath
from studio.project.names import is_name, unused_name, words_of
from studio.project.project import Project

_MOST_PARAMETERS, _LINE_HEIGHT = 4, 90
_NOTHING: dict[str, Expression] = {"list": "[]", "text": "''", "flag": False, "any": "''"}
_POP = [{"ms": 0, "value": 0}, {"ms": 350, "value": 1, "ease": "Back.easeOut"}]
_FADE = [{"ms": 1000, "value": 1}, {"ms": 1200, "value": 0}]


def nearest_values(project: Project, path: StepPath, visit: Visit | None) -> list[str]:
    """The names of what a step there is most likely about: its loops' items, its event, or the round."""
    loops = [step for _, step in reversed(enclosing(project, path)) if isinstance(step, EachStep)]
    names = [name for loop in loops for name in (loop.item, loop.number) if name]
    is_in_an_event = visit and "event" in visit.playing.values
    return [*dict.fromkeys([*names, "event" if is_in_an_event else "round"])]


def item_name(expression: str) -> str:
    """What one of a list is called: `pick` for `event.picks`."""
    plural = "_".join(words_of(expression.rpartition(".")[2]))
    one = re.sub("ies$", "y", re.sub("(?<=x)es$|(?<=[^se])s$|(?<=[^i]e)s$", "", plural))
    return one if one != plural and one.isidentifier() else "item"


def _guess(visit: Visit | None, near: list[str], name: str, kind: str) -> str | None:
    """The nearest value of that name, or for money the nearest amount."""
    for text in likely(visit, near, kind) if visit else ():
        own = re.findall(r"\w+", text)[-1]
        is_cell = (name, kind) in (("from", "place"), ("cells", "list")) and text.startswith(("cell(", "["))
        is_cells = name == "cells" and own in ("positions", "sources")
        if own == name or is_cell or is_cells or (kind == "money" and name != "bet" and "at_bet(" in text):
            return text
    return None


def clip_step(name: str, clip: Clip, visit: Visit | None, near: list[str]) -> ClipStep:
    guesses = {key: _guess(visit, near, key, each.type) for key, each in clip.parameters.items()}
    given = {key: text for key, text in guesses.items() if text}
    has_places = any(each.type == "place" for each in clip.parameters.values())
    at = None if has_places else _guess(visit, near[:1], "from", "place")
    ends_in_a_loop = clip.sections[-1].fill == "loop"
    return ClipStep(clip=name, given=dict(given), at=at, stays="routine" if ends_in_a_loop else "no")


def kind_wanted(action: str, argument: str, kind: str) -> str:
    """A deal takes a pile for each card too, but one pile is what people pick."""
    return "layer" if action.startswith(f"{CARDS}.") and argument == "to" else kind


def action_step(project: Project, name: str, visit: Visit | None, near: list[str]) -> ActionStep:
    action, given = project.outline.actions[name], dict[str, Expression]()
    for key, each in action.arguments.items():
        if key in action.defaults:
            continue
        kind = kind_wanted(name, key, each.kind)
        piles = [*map(repr, getattr(project.flow.parts.get(CARDS), "piles", ()))]
        if kind == "layer":
            given[key] = next(iter([*(likely(visit, near, kind) if visit else ()), *piles]), "'background'")
        elif kind in ("choice", "clip"):
            given[key] = next(iter(each.choices or sorted(project.clips)))
        else:
            given[key] = _guess(visit, near, key, kind) or _NOTHING.get(kind, 0)
    return ActionStep(do=name, given=given)


def _lines(project: Project, lines: dict[str, str], parameters: dict[str, Any]) -> Clip:
    """Words that pop up, one under another, and fade."""
    fonts = project.asset_keys("font")
    text = text_layer("display_font" if "display_font" in fonts else next(iter(fonts), ""))["text"]
    layers: dict[str, Any] = {"group": {}}
    for number, (name, words) in enumerate(lines.items()):
        y = (number - (len(lines) - 1) / 2) * _LINE_HEIGHT
        layers[unused_name(name, layers)] = {"parent": "group", "y": y, "text": text | {"words": words}}
    return Clip.model_validate(
        {
            "parameters": parameters,
            "sections": [{"name": "main", "ms": _FADE[-1]["ms"]}],
            "layers": layers,
            "tracks": {"group.scale": {"keys": _POP}, "group.alpha": {"keys": _FADE}},
        }
    )


def new_clip(project: Project, name: str, visit: Visit | None, near: list[str]) -> tuple[Clip, ClipStep]:
    """With a parameter, and a line of text, for each plain field of the nearest value."""
    parameters, given = dict[str, Any](), dict[str, str]()
    fields = parts_of(near[0], value_or_none(visit, near[0])) or [Offer(near[0], near[0])]
    for key, text in fields:
        value = value_or_none(visit, text)
        if key in ("index", "type", "reel", "row") or not is_name(key) or len(given) == _MOST_PARAMETERS:
            continue
        if type(value) is int and is_an_amount(key) and near[0] != "round":
            kind, value = "money", value_or_none(visit, text := f"at_bet({text})")
        else:
            kind = "text" if isinstance(value, str) else "number"
        if isinstance(value, str) or (type(value) in (int, float) and abs(value) <= MAX_NUMBER):
            parameters[key] = {"type": kind, "sample": value[:MAX_WORDS] if kind == "text" else value}
            given[key] = text
    lines = {key: f"{{{key}}}" for key in parameters} or {"words": " ".join(words_of(name)).upper()}
    clip = _lines(project, lines, parameters)
    return clip, ClipStep(clip=name, given=dict(given), at=_guess(visit, near[:1], "from", "place"))


def draft_routine(project: Project, event: str) -> StepEdit:
    """A phase that is named after the event, and shows its title. The path is the phase's."""
    words = words_of(event)
    name = joined if is_name(joined := "_".join(words)[:50]) else "event"
    clip, routine = unused_name(f"{name}_title", project.clips), ("flow", "events", event)
    phase = PhaseStep(phase=new_phase_name(project, name), steps=(ClipStep(clip=clip),))
    with_clip = unchecked(project, {("clips", clip): _lines(project, {"title": " ".join(words).upper()}, {})})
    after = unchecked(with_clip, {routine: Routine(steps=(phase,))})
    return StepEdit(settled(project, after), (*routine, "steps", 0))
