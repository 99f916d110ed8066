"""The symbol table as its panel lists it, and its edits as changes for `edited`."""

import re
from typing import Any, NamedTuple, TypeAlias

from studio.project.clips.parameters import Argument, misfit
from studio.project.edits import Changes
from studio.project.intake.frame_matching import frames_asked_for
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.symbols import USUAL_PREFIX, State, SymbolLook, SymbolRow
from studio.rounds.slot import Symbol

Line: TypeAlias = SymbolRow | None
"""None for the default. A symbol's row need not be in the table yet."""
_ROWS = ("symbols", "rows")
_SAMPLE_BET = 100


class Choice(NamedTuple):
    clip: str | None
    is_own: bool
    """Otherwise it follows the default, or its symbol's row."""


def lines_of(project: Project) -> list[Line]:
    """The default, and then each symbol with the rows for its values. Rows for any symbol are last."""
    rows = project.symbols.rows
    names = dict.fromkeys(
        [*frames_asked_for(project, "symbols"), *(row.symbol for row in rows if row.symbol)]
    )
    lines: list[Line] = [None]
    for name in (*names, ""):
        own = sorted(
            (row for row in rows if row.symbol == name), key=lambda row: (row.has_value, row.rank[-1])
        )
        if name and not (own and not own[0].has_value):
            lines.append(SymbolRow.model_construct(symbol=name))
        lines += own
    return lines


def look_of(project: Project, line: Line) -> SymbolLook:
    table = project.symbols
    if line is None:
        return SymbolLook("", table.defaults(project.clips))
    look = table.look_of(_sample(line), _SAMPLE_BET, project.clips)
    return SymbolLook(line.frame or look.frame, look.clips | line.clips)


def choice_of(look: SymbolLook, line: Line, state: State) -> Choice:
    return Choice(look.clips[state], line is None or state in line.clips)


def sample_arguments(project: Project, line: Line, clip: str) -> dict[str, Argument]:
    """What the clip is told when that line's symbol plays it. Its own samples stand for the rest."""
    if line is None:
        return {}
    symbol, asked = _sample(line), project.clips[clip].parameters
    given: dict[str, Any] = {
        "symbol": look_of(project, line).frame,
        "jackpot": (symbol.jackpot or "").upper(),
    }
    given |= {"multiplier": symbol.multiplier, "prize": symbol.prize}
    return {
        key: value
        for key, value in given.items()
        if value and key in asked and not misfit(asked[key].type, value)
    }


def choose_clip(project: Project, line: Line, state: State, clip: str | None) -> Changes:
    if line is None:
        return {("symbols", "default", state): clip}
    return _with_row(project, line, clips=line.clips | {state: clip})


def follow_default(project: Project, line: SymbolRow, state: State) -> Changes:
    return _with_row(project, line, clips={key: each for key, each in line.clips.items() if key != state})


def choose_frame(project: Project, line: SymbolRow, frame: str) -> Changes:
    return _with_row(project, line, frame=frame)


def make_own(project: Project, line: Line, state: State) -> tuple[str, Changes]:
    """A copy of the clip that it plays now, or with none of its idle clip, which it alone then plays."""
    clips = look_of(project, line).clips
    source = clips[state] or clips["idle"] or USUAL_PREFIX + "idle"
    words = re.findall(r"[^\W_]+", line.title.replace("×", "x").lower()) if line else ["symbol"]
    name = unused_name("_".join([*words, state]), project.clips)
    data = project.clips[source].model_dump(mode="json")
    for key, value in sample_arguments(project, line, source).items():
        data["parameters"][key]["sample"] = value
    return name, {("clips", name): data, **choose_clip(project, line, state, name)}


def add_row(project: Project, row: dict[str, Any]) -> Changes:
    return {(*_ROWS, len(project.symbols.rows)): row}


def remove_row(project: Project, line: SymbolRow) -> Changes:
    return {_ROWS: [row.model_dump(mode="json") for row in project.symbols.rows if row.title != line.title]}


def _with_row(project: Project, line: SymbolRow, **update: object) -> Changes:
    """A listed symbol's row goes once it has nothing of its own."""
    row, titles = line.model_copy(update=update), [each.title for each in project.symbols.rows]
    if not (row.clips or row.frame or row.has_value) and row.symbol in frames_asked_for(project, "symbols"):
        return remove_row(project, line)
    return {(*_ROWS, titles.index(line.title) if line.title in titles else len(titles)): row}


def _sample(row: SymbolRow) -> Symbol:
    prize = None if row.prize is None else round(row.prize * _SAMPLE_BET)
    return Symbol.model_construct(
        name=row.symbol, multiplier=row.multiplier, prize=prize, jackpot=row.jackpot
    )
