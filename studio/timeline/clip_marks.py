"""When the rows that hang on a playing clip's marks take effect."""

from collections.abc import Iterator

from studio.base.time import NEVER, from_ms
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import MAX_NUMBER
from studio.project.clips.timing import END, START
from studio.project.project import Project
from studio.project.timing import PLAYS_AT_SKIP, CueRow, Root
from studio.timeline.clips.clock import MOST_PASSES
from studio.timeline.clips.cued import CuedClip
from studio.timeline.clips.run import Run, Stage
from studio.timeline.firings import Firing


def on_marks(row: CueRow, own: Clip | None, root: Root, played: CuedClip, began: Firing) -> Iterator[Firing]:
    """As on a phase's marks: a skip drops what was still to begin, and brings forward what ends things."""
    cue, run, offset = played.cue, played.run, from_ms(root.offset_ms)
    plays_at_skip = row.on_skip in PLAYS_AT_SKIP and not cue.interrupted
    # What is told to stop ends its loop, so nothing from there on is known before it comes.
    foreseen = run.sections[run.clip.looping] if run.clip.looping else NEVER
    stopped = NEVER if run.clip.looping or cue.stop is None else cue.stop
    cut = min(cue.skip, cue.hide, stopped)
    if not row.begins and root.clip_mark in run.clip.marks and not run.marks[root.clip_mark]:
        if cue.stop is not None and cue.stop < NEVER:  # Its loop was stopped before the mark's first coming.
            yield Firing(cue.stop, row, began.phase, began.repeat * MOST_PASSES)
        return
    for count, coming in enumerate(run.marks.get(root.clip_mark, ())):
        due, overtaken_by = played.start + coming, 0
        time = max(due + offset, played.start if coming < foreseen else due)
        if time >= cue.skip or min(time, due) > cut:
            reached = played.time_of(coming)
            if root.clip_mark == END and offset >= 0:
                time = played.end + offset
            elif reached is not None and (coming >= run.skipped_to or cut < cue.skip):
                time = max(reached + offset, cut)
            elif own and own.moves:
                time, overtaken_by = cut, max(time - cut, 0) + 1
            elif plays_at_skip and cut == cue.skip:
                time, plays_at_skip = cut, row.on_skip == "play_each"
            elif row.begins:
                continue
            else:
                time = cut
        yield Firing(time, row, began.phase, began.repeat * MOST_PASSES + count, overtaken_by)


def anchor_marks(project: Project, name: str) -> list[str]:
    """The marks of a clip that a row can hang on, in their order. Its count is taken through every tier."""
    clip = project.clips[name]
    most = {clip.tiers.amount: MAX_NUMBER, clip.tiers.bet: 1} if clip.tiers else {}
    marks = Run(Stage.of(project, "landscape"), name, most).marks
    return sorted(marks, key=lambda mark: (mark != START, mark == END, marks[mark][:1]))
