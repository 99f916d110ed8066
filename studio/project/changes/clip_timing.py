"""Changing a clip's sections, marks and sounds, as changes for `edited`."""

from collections.abc import Callable
from typing import Any

from studio.base.errors import InputError
from studio.project.changes.clips import rows_after_mark
from studio.project.clips.clip import Clip
from studio.project.clips.faults import marks_used
from studio.project.clips.timing import END, START
from studio.project.clips.tracks import TrackName
from studio.project.edits import ABSENT, Changes, Edits, ValuePath
from studio.project.names import unused_name
from studio.project.project import Project

LEAST_SECTION_MS = 1
_DIGITS = 3


def section_edges(clip: Clip) -> list[float]:
    """Each section's start, and then the clip's end."""
    return [round(ms, _DIGITS) for ms in clip.section_starts()]


def unused_mark(clip: Clip, wanted: str) -> str:
    """Sections and marks share their names."""
    return unused_name(wanted, _moments(clip))


def move_section_end(project: Project, clip: str, index: int, ms: float) -> Changes:
    """The next section gives or takes the time, and keys stay where they are."""
    edges = section_edges(project.clips[clip])
    has_next = index + 2 < len(edges)
    ms = max(
        min(ms, edges[index + 2] - LEAST_SECTION_MS) if has_next else ms, edges[index] + LEAST_SECTION_MS
    )
    lengths = {index: ms - edges[index]} | ({index + 1: max(edges[index + 2] - ms, 0)} if has_next else {})
    return {
        ("clips", clip, "sections", each, "ms"): round(length, _DIGITS) for each, length in lengths.items()
    }


def stretch_section(project: Project, clip: str, index: int, end_ms: float) -> Changes:
    """Its keys, marks and sounds spread with it, and all that comes later moves along."""
    found = project.clips[clip]
    start, end = section_edges(found)[index : index + 2]
    end_ms = max(end_ms, start + LEAST_SECTION_MS)

    def new_time(ms: float) -> float:
        if ms <= start:
            return ms
        moved = ms + end_ms - end if ms >= end else start + (ms - start) * (end_ms - start) / (end - start)
        return round(moved, _DIGITS)

    length: Changes = {("clips", clip, "sections", index, "ms"): round(end_ms - start, _DIGITS)}
    return {**length, **_retimed(clip, found, new_time)}


def stretch_clip(project: Project, clip: str, duration_ms: float) -> Changes:
    """Its sections, keys, marks and sounds all keep their shares of its length."""
    found = project.clips[clip]
    if not found.duration_ms:  # There are no shares, so each track's last key goes to the end.
        moving = ((name, track.keys) for name, track in found.tracks.items() if track.keys[1:])
        return {
            ("clips", clip, "sections", 0, "ms"): duration_ms,
            **{
                ("clips", clip, "tracks", name, "keys", len(keys) - 1, "ms"): max(keys[-1].ms, duration_ms)
                for name, keys in moving
            },
        }

    def new_time(ms: float) -> float:
        return round(ms * duration_ms / found.duration_ms, _DIGITS)

    lengths: Changes = {
        ("clips", clip, "sections", index, "ms"): new_time(each.ms)
        for index, each in enumerate(found.sections)
    }
    return {**lengths, **_retimed(clip, found, new_time)}


def split_section(project: Project, clip: str, ms: float) -> Changes:
    """A new section starts at `ms`. Beyond the clip's end, it fills the time up to there."""
    found = project.clips[clip]
    edges, sections = section_edges(found), [dict(each) for each in found.sections]
    if any(abs(ms - edge) < LEAST_SECTION_MS for edge in edges):
        raise InputError(f"A section starts or ends at {ms:g} ms already")
    index, name = sum(edge < ms for edge in edges), unused_mark(found, "section")
    if index < len(edges):
        sections[index - 1]["ms"] = round(ms - edges[index - 1], _DIGITS)
    length = edges[index] - ms if index < len(edges) else ms - edges[-1]
    sections.insert(index, {"name": name, "ms": round(length, _DIGITS)})
    return {("clips", clip, "sections"): sections}


def remove_section(project: Project, clip: str, index: int) -> Changes:
    """Its time goes to the one before it, or else the next. What hangs on its name keeps a mark."""
    found = project.clips[clip]
    if len(found.sections) == 1:
        raise InputError("A clip needs one section at least")
    sections = [dict(each) for each in found.sections]
    gone = sections.pop(index)
    if found.tiers and found.tiers.section == gone["name"]:
        raise InputError(f"The count through the win tiers runs in {gone['name']}")
    sections[max(index - 1, 0)]["ms"] += gone["ms"]
    changes: Edits = {("clips", clip, "sections"): sections}
    if found.skip_to == gone["name"]:
        changes["clips", clip, "skip_to"] = None
    has_rows = rows_after_mark(project, clip, gone["name"], None)
    if has_rows or gone["name"] in (*marks_used(found), *_plays(clip, found).values()):
        changes["clips", clip, "marks", gone["name"]] = section_edges(found)[index]
    return changes


def rename_mark(project: Project, clip: str, old: str, new: str) -> Changes:
    """Or a section. Whatever hangs on it follows."""
    found = project.clips[clip]
    if new != old and new in _moments(found):
        raise InputError(f"The clip has a section or a mark {new!r} already")

    def renamed(name: Any) -> Any:
        return new if name == old else name

    def track_name(name: TrackName) -> str:
        return str(name._replace(mark=renamed(name.mark)))

    fields = {
        "sections": [dict(each) | {"name": renamed(each.name)} for each in found.sections],
        "skip_to": renamed(found.skip_to),
        "tiers": found.tiers and dict(found.tiers) | {"section": renamed(found.tiers.section)},
        "marks": {renamed(name): ms for name, ms in found.marks.items()},
        "sounds": {
            name: dict(sound) | {"at": renamed(sound.at), "until": renamed(sound.until)}
            for name, sound in found.sounds.items()
        },
        "tracks": {track_name(TrackName.of(name)): track for name, track in found.tracks.items()},
    }
    changes: Edits = {("clips", clip, name): value for name, value in fields.items()}
    changes |= {path: new for path, at in _plays(clip, found).items() if at == old}
    return {**changes, **rows_after_mark(project, clip, old, new)}


def remove_mark(project: Project, clip: str, mark: str) -> Changes:
    """Its sounds and cue rows keep their times. It raises `InputError` while a track starts on it."""
    found = project.clips[clip]
    if tracks := [name for name in found.tracks if TrackName.of(name).mark == mark]:
        raise InputError(f"{', '.join(tracks[:3])} would have no start: remove the tracks on {mark} first")
    changes: Edits = {
        ("clips", clip, "marks", mark): ABSENT,
        **rows_after_mark(project, clip, mark, None),
    }
    for name, sound in found.sounds.items():
        for field in (each for each in ("at", "until") if getattr(sound, each) == mark):
            changes["clips", clip, "sounds", name, field] = found.marks[mark]
    return changes | {path: found.marks[mark] for path, at in _plays(clip, found).items() if at == mark}


def rename_sound(project: Project, clip: str, old: str, new: str) -> Changes:
    sounds = project.clips[clip].sounds
    if new != old and new in sounds:
        raise InputError(f"The clip has a sound {new!r} already")
    return {("clips", clip, "sounds"): {new if name == old else name: each for name, each in sounds.items()}}


def _moments(clip: Clip) -> list[str]:
    return [START, END, *clip.marks, *(each.name for each in clip.sections)]


def _plays(name: str, clip: Clip) -> dict[ValuePath, float | str | None]:
    """When each of its skeletons' animations starts, by that value's path."""
    return {
        ("clips", name, "layers", layer, "skeleton", "plays", number, "at"): play.at
        for layer, skeleton in clip.skeletons().items()
        for number, play in enumerate(skeleton.plays)
    }


def _retimed(name: str, clip: Clip, new_time: Callable[[float], float]) -> Changes:
    """Tracks that start on a mark go along with it."""
    changes: Edits = {("clips", name, "marks", mark): new_time(ms) for mark, ms in clip.marks.items()}
    changes |= {path: new_time(at) for path, at in _plays(name, clip).items() if isinstance(at, int | float)}
    for sound_name, sound in clip.sounds.items():
        for field in ("at", "until"):
            if isinstance(ms := getattr(sound, field), int | float):
                changes["clips", name, "sounds", sound_name, field] = new_time(ms)
    for track_name, track in clip.tracks.items():
        for field in () if TrackName.of(track_name).mark else ("keys", "portrait"):
            changes["clips", name, "tracks", track_name, field] = [
                key if (ms := new_time(key.ms)) == key.ms else dict(key) | {"ms": ms}
                for key in getattr(track, field)
            ]
    return changes
