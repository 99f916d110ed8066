"""A phase's cue rows, in words."""

from studio.blocks.field_words import ms_text
from studio.project.clips.tracks import TrackName
from studio.project.cue_terms import ANY_RETURN, RETURN_WORDS, Condition, returns_allowed
from studio.project.project import Project
from studio.project.timing import CueRow, Root

_FEWEST_STEPS = 3


def cue_phrases(project: Project) -> dict[str, list[tuple[CueRow, str]]]:
    """By phase, each row that begins something, with a phrase such as `coins at start, for 2000 ms`."""
    timing, roots = project.timing, project.timing.roots()
    endings: dict[tuple[str, str, str | None], list[CueRow]] = {}
    for row in timing.cues:
        if not row.begins:
            endings.setdefault((row.subject, row.target, row.clip), []).append(row)
    phrases: dict[str, list[tuple[CueRow, str]]] = {}
    for row in (row for row in timing.cues if row.begins):
        root, ends = roots[row.id], endings.get((row.subject, row.target, row.clip), [])
        what = row.target if row.clip in (None, row.target) else f"{row.clip} on {row.target}"
        phrase = f"{what} {'looped from' if row.action == 'loop_sound' else 'at'} {moment_words(root)}"
        if row.clip and not ends:
            clip = project.clips[row.clip]
            phrase += "" if clip.looping or clip.tiers else f", for {ms_text(round(clip.duration_ms, 3))}"
        elif row.action != "play_sound":
            # An emitter's length is that of its emission, if a row stops it before it is hidden.
            stops = [end for end in ends if end.action.startswith("stop")] or ends
            phrase += _length(root, [roots[end.id] for end in stops], list(timing.phases))
        phrases.setdefault(root.phase, []).append((row, phrase + _only(project, root)))
    return phrases


def effect_phrases(project: Project, cues: list[tuple[CueRow, str]]) -> list[str]:
    """What is seen among a phase's `cue_phrases`. A run of clips that only move one layer is one phrase."""
    roots, runs = project.timing.roots(), dict[object, list[tuple[CueRow, str]]]()
    for row, phrase in cues:
        if row.subject != "sound":
            root, is_step = roots[row.id], row.clip and not project.shows_clip(row)
            runs.setdefault((row.target, root.mark, root.conditions) if is_step else row.id, []).append(
                (row, phrase)
            )
    phrases = []
    for run in runs.values():
        if len(run) < _FEWEST_STEPS:
            phrases += [phrase for _, phrase in run]
            continue
        steps = [(roots[row.id], project.clips[row.clip]) for row, _ in run if row.clip]
        first = min((root for root, _ in steps), key=lambda root: root.offset_ms)
        length = max(root.offset_ms + clip.duration_ms for root, clip in steps) - first.offset_ms
        moved = dict.fromkeys(TrackName.of(track).property for _, clip in steps for track in clip.tracks)
        phrases.append(
            f"{run[0][0].target} at {moment_words(first)}, changing {', '.join(moved)} in {len(run)} steps "
            f"over {ms_text(round(length, 3))}{_only(project, first)}"
        )
    return phrases


def _only(project: Project, root: Root) -> str:
    conditions = sorted(text for each in root.conditions for text in _conditions(project, each))
    return f" (only {' and '.join(conditions)})" if conditions else ""


def _conditions(project: Project, when: Condition) -> list[str]:
    tiers = [f"for the win tier {' or '.join(when.tiers)}"] if when.tiers else []
    if when.returns and returns_allowed([when], project.settings.subdues_losses) != ANY_RETURN:
        tiers.append(f"for a return {RETURN_WORDS[when.returns]}")
    return [*tiers, f"in {when.orientation}"] if when.orientation else tiers


def moment_words(root: Root) -> str:
    sign = "+" if root.offset_ms > 0 else "−"
    return root.mark + (f" {sign} {ms_text(round(abs(root.offset_ms), 3))}" if root.offset_ms else "")


def _length(start: Root, ends: list[Root], order: list[str]) -> str:
    for end in ends:
        if (end.phase, end.mark) == (start.phase, start.mark) and end.offset_ms >= start.offset_ms:
            return f", for {ms_text(round(end.offset_ms - start.offset_ms, 3))}"
    if not ends:
        return ""
    first = min(ends, key=lambda end: (order.index(end.phase) - order.index(start.phase)) % len(order))
    return f", until {'' if first.phase == start.phase else first.phase + '.'}{moment_words(first)}"
