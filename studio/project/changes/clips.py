"""Renaming, duplicating and deleting a clip, as changes for `edited`. Its uses go along."""

from studio.base.errors import InputError
from studio.project.changes.cue_edits import CUES
from studio.project.changes.effects import remove_rows
from studio.project.changes.flow_names import clip_uses
from studio.project.clips.stretches import sections_of
from studio.project.edits import ABSENT, Changes, Edits, ValuePath
from studio.project.flow.steps import step_place
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.timing import CUE_ANCHOR


def rows_of_clip(project: Project, name: str) -> list[str]:
    return [row.id for row in project.timing.cues if row.clip == name]


def duplicate_clip(project: Project, name: str) -> tuple[str, Changes]:
    """The copy's name, and the changes that add it."""
    copy = unused_name(name, project.clips)
    return copy, {("clips", copy): project.clips[name]}


def rename_clip(project: Project, name: str, new_name: str) -> Changes:
    if new_name == name:
        return {}
    _refuse_the_flows(project, name, "renamed")
    if new_name in project.clips:
        raise InputError(f"there is a clip called {new_name!r} already")
    if new_name.casefold() == name.casefold():
        raise InputError(f"{new_name!r} and {name!r} would be one file on Windows and macOS")
    changes: Edits = {("clips", name): ABSENT, ("clips", new_name): project.clips[name]}
    changes |= {("symbols", *place): new_name for place in _symbol_places(project, name)}
    changes |= {(*path, *way): new_name for path, way in clip_uses(project, name).items()}
    rows = enumerate(project.timing.cues)
    return changes | {(*CUES, position, "clip"): new_name for position, row in rows if row.clip == name}


def delete_clip(project: Project, name: str) -> Changes:
    """With the rows that play and stop it. Rows that hung on those keep their times."""
    _refuse_the_flows(project, name, "deleted")
    if uses := [*clip_uses(project, name)]:
        raise InputError(
            f"the game's flow plays {name!r}: first take it out of {step_place(uses[0])}, in Build"
        )
    rows = rows_of_clip(project, name)
    states = {("symbols", *place): ABSENT for place in _symbol_places(project, name)}
    return {**(remove_rows(project, rows) if rows else {}), **states, ("clips", name): ABSENT}


def rows_after_mark(project: Project, clip: str, mark: str, new_name: str | None) -> Changes:
    """For when a mark or a section is renamed. If it is removed, the rows on it keep their times."""
    content, changes = project.clips[clip], Edits()
    # What has the mark, with the anchor at which it starts and the clip's time there.
    holders = {f"{CUE_ANCHOR}.{row}": (f"{CUE_ANCHOR}.{row}", 0.0) for row in rows_of_clip(project, clip)}
    for phase, spec in project.vocabulary.phases.items():
        if clip in spec.clips and mark not in spec.anchors:
            start_ms = content.section_starts()[sections_of(content, spec.stretch).start]
            holders[phase] = f"{phase}.start", start_ms
    for position, row in enumerate(project.timing.cues):
        holder, _, own = row.anchor.rpartition(".")
        if own == mark and holder in holders:
            start, start_ms = holders[holder]
            changes[*CUES, position, "anchor"] = f"{holder}.{new_name}" if new_name else start
            if not new_name:
                changes[*CUES, position, "offset_ms"] = row.offset_ms + content.mark_ms(mark) - start_ms
    return changes


def _symbol_places(project: Project, name: str) -> list[ValuePath]:
    """Where the symbol table names it, or plays it as a state's usual clip."""
    usual = (state for state, clip in project.symbols.defaults(project.clips).items() if clip == name)
    named = (place for place, clip in project.symbols.named_clips() if clip == name)
    return [*dict.fromkeys([*(("default", state) for state in usual), *named])]


def _refuse_the_flows(project: Project, name: str, done: str) -> None:
    if name in project.vocabulary.essential_clips:
        raise InputError(f"the game itself plays {name!r}, so it can be changed but not {done}")
