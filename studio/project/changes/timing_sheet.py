"""Reads a timing table that was pasted from a spreadsheet."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple, get_args

from studio.base.durations import parse_ms
from studio.base.errors import InputError
from studio.base.model import validate
from studio.base.spreadsheet import SheetLine, folded, parse_number, read_table
from studio.project.changes.cue_edits import with_rows
from studio.project.changes.old_sheet import TWEEN, TWEEN_COLUMNS, tween_clip
from studio.project.cue_terms import MAX_MS, RETURN_WORDS
from studio.project.cue_words import ALWAYS, arguments_text, read_arguments
from studio.project.edits import Changes, Edits, edited
from studio.project.layout import MAX_DEPTH
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CUE_ANCHOR, MAX_ROWS, Action, CueRow, SkipRule
from studio.project.upgrade.old_effects import IMAGE_ACTIONS, clip_of_picture

DURATION = "duration"
"""In the Action column, marks one of a phase's durations."""
FADES = {"Fade in ms": "fade_in_ms", "Fade out ms": "fade_out_ms"}
COLUMNS = (
    *(
        "Phase",
        "Row",
        "Action",
        "Target",
        "Anchor",
        "Time ms",
        "Normal ms (computed)",
        "Fast Play ms (computed)",
    ),
    *("When", "On skip", "Depth", "Gain", *FADES, "Clip", "Arguments"),
)
_MOST_CHOICES = 13
_IGNORED = ("Notes", "Comments", "Remarks")
_SHORT_HEADINGS = {
    column.partition(" ms")[0]: column for column in (*COLUMNS, *TWEEN_COLUMNS) if " ms" in column
}
_OLD_ACTIONS = {TWEEN: "play_clip", **IMAGE_ACTIONS}


class Pasted(NamedTuple):
    changes: Changes
    added: int
    changed: int
    """How many of the rows that were there already it gives other values."""


def pasted_table(project: Project, text: str) -> Pasted:
    """Rows are matched by name, and the rest stay as they are."""
    records = read_table(text, (*COLUMNS, *TWEEN_COLUMNS, *_IGNORED), ["Row"], _SHORT_HEADINGS)
    if not 0 < len(records) <= 2 * MAX_ROWS:
        raise InputError(f"the table has {len(records):,} rows under its header; paste 1 to {2 * MAX_ROWS:,}")
    reader = _Reader(project, records)
    for record in records:
        try:
            reader.read(record)
        except InputError as error:
            raise InputError(str(error), place=f"row {record.number}") from error
    changes = {**reader.changes, **with_rows(reader.rows.values())}
    try:
        edited(project, changes)
    except InputError as error:
        named = re.search(r"cue ([\w-]+): ", str(error))
        number = reader.numbers.get(named[1]) if named else None
        raise InputError(
            str(error).removeprefix(f"{error.source}: "), place=f"row {number}" if number else ""
        ) from error
    return Pasted(changes, len(reader.rows) - len(project.timing.cues), reader.changed)


def _ms(text: str, signed: bool = False) -> float:
    """The heading gives a bare number its unit, so `12,5` is not ambiguous here."""
    return parse_ms(text + " ms" * text[-1].isdigit(), signed=signed)


def _one_of(text: str, choices: Iterable[str], what: str) -> str:
    """An exact match comes first, since names may differ only in case or punctuation."""
    known = list(choices)
    alike = [text] if text in known else [each for each in known if folded(each) == folded(text)]
    if len(alike) > 1:
        raise InputError(f"{text!r} could be {' or '.join(alike)}")
    if not alike:
        advice = f"; choose from {', '.join(known)}" if 0 < len(known) <= _MOST_CHOICES else ""
        raise InputError((f"there is no {what} {text[:64]!r}" if text else f"the {what} is missing") + advice)
    return alike[0]


class _Reader:
    def __init__(self, project: Project, records: list[SheetLine]) -> None:
        self.rows = {row.id: row for row in project.timing.cues}
        self.changes: Edits = {}
        self.numbers: dict[str, int] = {}
        self.changed = 0
        self._project, self._cells = project, dict[str, str]()
        self._by_lower_case = {name.casefold(): name for name in self.rows}
        pasted = (self._row_id(record.cells["Row"]) for record in records)
        self._names = dict.fromkeys([*self.rows, *pasted])

    def read(self, record: SheetLine) -> None:
        self._cells = cells = record.cells
        if not cells["Row"]:
            raise InputError("the Row cell is empty: give the row a name")
        name, action = self._row_id(cells["Row"]), folded(cells.get("Action", ""))
        old, known = self.rows.get(name), len(self.changes)
        if action == DURATION or (not action and name not in self.rows and not cells.get("Target")):
            name = self._read_duration()
            self.changed += len(self.changes) > known
        else:
            self.rows[name] = validate(CueRow, self._cue(name))
            self._read_depth(self.rows[name])
            self.changed += old is not None and (old != self.rows[name] or len(self.changes) > known)
        if self.numbers.setdefault(name, record.number) != record.number:
            raise InputError(f"{name} is in row {self.numbers[name]} already")

    def _row_id(self, text: str) -> str:
        name = "_".join(text.split())
        return name if name in self.rows else self._by_lower_case.setdefault(name.casefold(), name)

    def _number(self, column: str, default: float | None) -> float | None:
        if not (text := self._cells.get(column)):
            return default
        try:
            return _ms(text) if column.endswith(" ms") else parse_number(text)
        except InputError as error:
            raise InputError(error.cause, place=column) from error

    def _read_duration(self) -> str:
        if not self._cells.get("Phase"):
            raise InputError(
                f"{self._cells['Row'][:64]!r} needs an Action to be a new row, or a Phase to be a duration"
            )
        phases = self._project.vocabulary.phases
        phase = _one_of(self._cells["Phase"], phases, "phase")
        keys = {key.removesuffix("_ms"): key for key in phases[phase].durations}
        key = keys[_one_of(re.sub("(?i)[_ ]ms$", "", self._cells["Row"]), keys, f"{phase} duration")]
        if (ms := self._number("Time ms", None)) is None or ms > MAX_MS:
            raise InputError(f"a duration needs a time of up to {MAX_MS} ms", place="Time ms")
        if ms != self._project.timing.phases[phase].durations[key]:
            self.changes["timing", "phases", phase, "durations", key] = ms
        return f"{phase} {key}"

    def _read_depth(self, row: CueRow) -> None:
        if (depth := self._number("Depth", None)) is None:
            return
        if row.layer is None or depth != int(depth) or abs(depth) > MAX_DEPTH:
            raise InputError(
                f"only a layer has one, and it is a whole number within ±{MAX_DEPTH}", place="Depth"
            )
        path = ("layout", "layers", row.layer, "depth")
        if (
            depth != self._project.layout.layers[row.layer].depth
            and self.changes.setdefault(path, depth) != depth
        ):
            raise InputError(f"an earlier row puts {row.layer} at {self.changes[path]:g}", place="Depth")

    def _cue(self, name: str) -> dict[str, Any]:
        """A column that is left out keeps the row's value, and an empty cell is the default."""
        cells, old = self._cells, self.rows.get(name)
        data: dict[str, Any] = old.model_dump(mode="json") if old else {"id": name}
        written = cells.get("Action", data.get("action", ""))
        action = next((each for each in _OLD_ACTIONS if folded(each) == folded(written)), "")
        data["action"] = _OLD_ACTIONS.get(action) or _one_of(written, get_args(Action), "action")
        subject = data["action"].rpartition("_")[2]
        target = cells.get("Target", data.get("target", ""))
        data["target"] = _one_of(
            target, self._project.cue_targets(subject), "layer" if subject == "clip" else subject
        )
        data["anchor"] = self._anchor(data.get("anchor", ""))
        if "Time ms" in cells:
            data["offset_ms"] = _ms(cells["Time ms"] or "0", signed=True)
        if "When" in cells:
            data["when"] = _condition(cells["When"], self._project.condition_tiers)
        if "On skip" in cells:
            data["on_skip"] = _one_of(cells["On skip"] or "cut", get_args(SkipRule), "skip rule")
        for column, field in {"Gain": "gain", **FADES}.items():
            if column in cells:
                data[field] = self._number(column, CueRow.model_fields[field].default)
        return data | self._clip(data, action)

    def _anchor(self, old: str) -> str:
        old_phase, _, old_mark = old.partition(".")
        phase, _, mark = self._cells.get("Anchor", old if old_phase == CUE_ANCHOR else old_mark).rpartition(
            "."
        )
        kind, _, row = phase.partition(".")
        if row and folded(kind) == CUE_ANCHOR:
            return f"{CUE_ANCHOR}.{_one_of(row, self._names, 'row')}.{mark}"
        if folded(phase) == CUE_ANCHOR:
            return f"{CUE_ANCHOR}.{_one_of(mark, self._names, 'row')}"
        phases = self._project.vocabulary.phases
        phase = _one_of(phase or self._cells.get("Phase") or old_phase, phases, "phase")
        return f"{phase}.{_one_of(mark or 'start', self._project.anchors(phase), f'{phase} anchor')}"

    def _clip(self, data: dict[str, Any], action: str) -> dict[str, Any]:
        """The row's `clip` and `arguments`. `action` is as it was written."""
        cells, clips = self._cells, self._project.clips
        name, given = cells.get("Clip", data.get("clip")), cells.get("Arguments")
        if data["action"] == "play_clip" and any(cells.get(column) for column in TWEEN_COLUMNS):
            clip = tween_clip(cells, partial(self._number, default=None), clips.get(name or ""))
            name = name or unused_name(data["id"], [*clips, *(str(path[1]) for path in self.changes)])
            if clip != clips.get(name):
                self.changes["clips", name] = clip
            return {"clip": name}
        if any(cells.get(column) for column in TWEEN_COLUMNS):
            raise InputError("a tween row, and no other, has a tween")
        if not data["action"].endswith("clip"):
            return {"clip": cells.get("Clip") or None, "arguments": {}}
        if action == TWEEN and (not name or "Tween ms" in cells):
            raise InputError("a tween needs a length", place="Tween ms")
        own = self.rows.get(data["id"])
        if action in IMAGE_ACTIONS and not (name and own and own.target == data["target"]):
            name = clip_of_picture(
                data["target"], {key: each.model_dump(mode="json") for key, each in clips.items()}
            )
            if name is None:
                raise InputError(
                    f"there is no image {data['target']!r}: use play clip, and name it under Clip"
                )
        name = _one_of(name or "", clips, "clip")
        # A row may give more than its clip asks for.
        if given is None or (own and given == arguments_text(own.arguments)):
            return {"clip": name}
        try:
            return {
                "clip": name,
                "arguments": read_arguments(given, clips[name], self._project.layout.layers),
            }
        except InputError as error:
            raise InputError(error.cause, place="Arguments") from error


def _condition(text: str, tiers: tuple[str, ...]) -> dict[str, Any]:
    known = (ALWAYS, *tiers, *RETURN_WORDS, *ORIENTATIONS)
    words = {_one_of(word, known, "condition") for word in re.split(r"[\s,;]+", text) if word}
    ways = [each for each in ORIENTATIONS if each in words]
    if len(returns := [each for each in RETURN_WORDS if each in words]) > 1:
        raise InputError(f"a row has only one of {', '.join(RETURN_WORDS)}", place="When")
    return {
        "returns": returns[0] if returns else None,
        "tiers": [tier for tier in tiers if tier in words],
        "orientation": ways[0] if len(ways) == 1 else None,
    }
