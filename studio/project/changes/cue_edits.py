"""Changing, moving and removing cue rows, as changes for `edited`."""

from collections.abc import Collection, Iterable
from typing import Any

from studio.project.cue_terms import Condition
from studio.project.edits import Changes, ValuePath
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.timing import PLAYS_AT_SKIP, Action, CueRow

CUES: ValuePath = ("timing", "cues")
SOUND_FIELDS = ("gain", "fade_in_ms", "fade_out_ms")


def position_of(project: Project, row_id: str) -> int:
    return [row.id for row in project.timing.cues].index(row_id)


def find_row(project: Project, row_id: str | None) -> CueRow | None:
    return next((row for row in project.timing.cues if row.id == row_id), None)


def with_rows(rows: Iterable[CueRow]) -> Changes:
    return {CUES: [row.model_dump(mode="json") for row in rows]}


def change_row(project: Project, row_id: str, **fields: Any) -> Changes:
    return {(*CUES, position_of(project, row_id), name): value for name, value in fields.items()}


def change_action(project: Project, row_id: str, action: Action) -> Changes:
    """A row loses what its new action cannot have: gain and fades, arguments, or playing at a skip."""
    lost = SOUND_FIELDS if action == "stop_sound" else ()
    fields = {name: CueRow.model_fields[name].default for name in lost}
    if action == "stop_clip":
        fields["arguments"] = {}
    if action != "play_sound" and project.timing.cues[position_of(project, row_id)].on_skip in PLAYS_AT_SKIP:
        fields["on_skip"] = "ring_out"
    return change_row(project, row_id, action=action, **fields)


def rename_row(project: Project, row_id: str, name: str) -> Changes:
    changes = dict(change_row(project, row_id, id=name))
    for position, row in enumerate(project.timing.cues):
        if row.follows == row_id:
            changes[*CUES, position, "anchor"] = row.following(name)
    return changes


def duplicate_rows(project: Project, ids: Collection[str]) -> tuple[Changes, list[str]]:
    """Each copy comes after its row, and is named in the list. Copies hang on each other as their rows do."""
    taken, names, rows = [row.id for row in project.timing.cues], dict[str, str](), list[CueRow]()
    for row_id in (each for each in taken if each in ids):
        names[row_id] = unused_name(row_id, [*taken, *names.values()])
    for row in project.timing.cues:
        rows.append(row)
        if row.id in names:
            anchor = row.following(names[row.follows]) if row.follows in names else row.anchor
            rows.append(row.model_copy(update={"id": names[row.id], "anchor": anchor}))
    return with_rows(rows), [*names.values()]


def move_row(project: Project, row_id: str, step: int) -> Changes:
    """Swap with the next row (1) or the one before (-1) of its phase. Rows due together act in this order."""
    rows, roots, here = list(project.timing.cues), project.timing.roots(), position_of(project, row_id)
    group = [position for position, row in enumerate(rows) if roots[row.id].phase == roots[row_id].phase]
    there = group[min(max(group.index(here) + step, 0), len(group) - 1)]
    rows[here], rows[there] = rows[there], rows[here]
    return with_rows(rows)


def rows_without(project: Project, ids: Collection[str]) -> list[CueRow]:
    """Rows that hung on them keep their times and conditions."""
    leaving = {row.id: row for row in project.timing.cues if row.id in ids}
    return [rehung(project, row, leaving) for row in project.timing.cues if row.id not in leaving]


def rehung(project: Project, row: CueRow, leaving: dict[str, CueRow]) -> CueRow:
    while gone := leaving.get(row.follows or ""):
        into_ms = project.clips[gone.clip].mark_ms(row.clip_mark) if gone.clip and row.clip_mark else 0
        offset_ms, when = row.offset_ms + into_ms + gone.offset_ms, _both(row.when, gone.when)
        row = row.model_copy(update={"anchor": gone.anchor, "offset_ms": offset_ms, "when": when})
    return row


def _both(own: Condition, inherited: Condition) -> Condition:
    """Where they contradict each other, the row's own wins."""
    shared = tuple(tier for tier in own.tiers if tier in inherited.tiers)
    return Condition(
        tiers=shared or own.tiers or inherited.tiers,
        orientation=own.orientation or inherited.orientation,
        returns=own.returns or inherited.returns,
    )
