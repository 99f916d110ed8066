"""Pairings as clips and rows of the symbol table."""

import re
from collections.abc import Sequence

from studio.pairing.name_matching import Pairing
from studio.project.changes.new_layers import fitted_to
from studio.project.clips.clip import Clip
from studio.project.edits import Changes, Edits
from studio.project.names import MAX_NAME_LENGTH, unused_name
from studio.project.project import Project
from studio.project.symbols import CELL, STATES, State, SymbolRow
from studio.skeletons.facts import Facts

_ROOM = 0.94 * CELL
_GOING_ROUND: tuple[State, ...] = ("idle", "spin", "anticipate")
_STILL_MS = 1000


def paired(project: Project, pairings: Sequence[Pairing]) -> Changes:
    """The project has their skeletons. A symbol with no animation for rest gets the setup pose."""
    rows = {row.title: row for row in project.symbols.rows}
    by_row: dict[str, dict[State, Pairing]] = {}
    for each in (each for each in pairings if each.symbol):
        row = SymbolRow(symbol=each.symbol, multiplier=each.multiplier)
        rows.setdefault(row.title, row)
        by_row.setdefault(row.title, {})[each.state] = each
    clips = dict(project.clips)
    for title, own in by_row.items():
        row, first = rows[title], next(iter(own.values()))
        stem = "_".join(re.findall(r"[^\W_]+", title.replace("×", "x")))[: MAX_NAME_LENGTH // 2]
        chosen = dict(row.clips)
        if not ((idle := chosen.get("idle")) and clips[idle].skeletons()):
            own.setdefault("idle", first._replace(animation="", state="idle"))
        for state, each in own.items():
            if not ((name := chosen.get(state)) and _plays(clips[name], each)):
                name = unused_name(f"{stem.lower()}_{state}", clips)
                resting = next((other for other in pairings if _rests(other, each)), each)
                clips[name] = _clip(project, title, each, resting.animation)
            chosen[state] = name
        # Its art says what it multiplies by.
        by_value = {"frame": stem, "clips": chosen | {"multiplier": None}} if row.has_value else {}
        rows[title] = row.model_copy(update={"clips": chosen} | by_value)
    changes: Edits = {("clips", name): clips[name] for name in clips if name not in project.clips}
    return changes | {("symbols", "rows"): [*rows.values()]} if by_row else {}


def _rests(other: Pairing, pairing: Pairing) -> bool:
    return (other.key, *other.cell) == (pairing.key, pairing.symbol, pairing.multiplier, "idle")


def _plays(clip: Clip, pairing: Pairing) -> bool:
    """Then it is kept, with whatever has been done to it since."""
    played = ((own.asset, play.animation) for own in clip.skeletons().values() for play in own.plays)
    return (pairing.key, pairing.animation) in played


def _clip(project: Project, title: str, pairing: Pairing, resting: str) -> Clip:
    """It is as large as lets the symbol fill its cell at rest."""
    facts: Facts | None = project.assets.assets[pairing.key].facts
    assert facts
    goes_round, name = pairing.state in _GOING_ROUND, pairing.animation
    play = {"animation": name, "loop": goes_round, "speed": 1 if goes_round else None}
    ms = facts.animations[name].ms if name else 0
    skeleton = {"asset": pairing.key, "plays": [play] if name else []}
    place = fitted_to(facts.box_of(resting), _ROOM, _ROOM)
    return Clip.model_validate(
        {
            "about": f"{title}: {STATES[pairing.state].title}.",
            "sections": [
                {"name": "main", "ms": ms or _STILL_MS, "fill": "loop" if goes_round else "stretch"}
            ],
            "layers": {"symbol": {"on": "symbols", "skeleton": skeleton, **place}},
        }
    )
