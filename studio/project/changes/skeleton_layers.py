"""A clip's new skeleton layer, with the animations that its names suggest, and seating layers on one."""

import re
from typing import Any

from studio.project.changes.new_layers import fitted_to
from studio.project.clips.clip import Clip
from studio.project.clips.skeletons import Seat
from studio.project.clips.timing import TIER, TIER_UP
from studio.project.edits import Changes
from studio.project.project import Project
from studio.project.symbols import CELL
from studio.skeletons.facts import Facts, plain

_STAGES = {"intro": "intro|in|start|enter", "loop": "loop|idle", "outro": "outro|out|exit|end"}
_SHARE_OF_THE_STAGE, _OVERHANG = 0.9, 1.1


def tier_animations(project: Project, facts: Facts) -> list[str]:
    """Such as `{tier}_intro`, where the first tier has one that is called after its title."""
    titles = [plain(each.title) for each in project.settings.big_win.tiers.values()][:1]
    own = (plain(name) for name in facts.animations)
    return [name.replace(title, f"{{{TIER}}}", 1) for name in own for title in titles if title in name]


def skeleton_layer(project: Project, clip: Clip, key: str, facts: Facts) -> dict[str, Any]:
    by_tier = _family(tier_animations(project, facts)) if clip.tiers else {}
    names = by_tier or _family([*facts.animations]) or {"loop": next(iter(facts.animations), "")}
    queue: list[dict[str, Any]] = [
        {"animation": names[stage], "loop": stage == "loop"}
        for stage in ("intro", "loop")
        if names.get(stage)
    ]
    starts = (clip.tiers.section, TIER_UP) if by_tier and clip.tiers else (None,)
    plays = [each | {"at": None if number else at} for at in starts for number, each in enumerate(queue)]
    if "outro" in names and clip.sections[1:]:
        plays.append({"animation": names["outro"], "at": clip.sections[-1].name, "speed": None})
    title = next((each.title for each in project.settings.big_win.tiers.values()), "")
    shown = facts.animation_named(queue[-1]["animation"].replace(f"{{{TIER}}}", title)) if queue else ""
    return {"skeleton": {"asset": key, "plays": plays}, **_placed(project, clip, facts.box_of(shown))}


def _placed(project: Project, clip: Clip, box: tuple[int, int, int, int]) -> dict[str, Any]:
    if "symbol" in clip.parameters:
        return fitted_to(box, CELL, CELL)
    if (height := clip.parameters.get("height")) and height.type == "number":
        return {"scale": {"parameter": "height", "times": round(_OVERHANG / box[3], 6)}}
    stage = project.settings.stage("landscape")
    fit = fitted_to(box, _SHARE_OF_THE_STAGE * stage.width, _SHARE_OF_THE_STAGE * stage.height)
    return fit if fit["scale"] < 1 else {}


def _family(names: list[str]) -> dict[str, str]:
    """The fullest set of an intro, a loop and an outro with one stem, and of those the plainest."""
    families: dict[str, dict[str, str]] = {}
    for name in names:
        for stage, words in _STAGES.items():
            if found := re.fullmatch(f"(?:(.*)[ _/-])?(?:{words})", name, re.IGNORECASE):
                families.setdefault(found[1] or "", {})[stage] = name
    stem = min(families, key=lambda each: (-len(families[each]), len(each)), default=None)
    return {} if stem is None else families[stem]


def seat_layer(project: Project, clip: str, name: str, place: tuple[str, Seat] | None) -> Changes:
    """On a skeleton layer's bone or slot, or with none simply within its parent."""
    path = ("clips", clip, "layers", name)
    if place is None:
        return {(*path, "seat"): None}
    layer = project.clips[clip].layers[name]
    portrait = {key: value for key, value in layer.portrait.items() if key not in ("x", "y")}
    moved = {"parent": place[0], "seat": place[1], "on": None, "x": 0, "y": 0, "portrait": portrait}
    return {path: dict(layer) | moved}
