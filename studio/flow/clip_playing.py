"""Letting a clip fill a phase: its sections, its marks, and a popup's wait for the press."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from studio.base.time import NEVER, Ticks
from studio.project.clips.stretches import Stretch, leaving, sections_of
from studio.timeline.clips.phased import Leg, PhasedClip
from studio.timeline.director import Director
from studio.timeline.nodes import Node
from studio.timeline.phases import Draw


class _Around(Struct, frozen=True):
    """What is drawn under and over a clip, timed from `start`."""

    behind: Draw
    prompt: Draw | None
    start: Ticks


def play_through(
    show: Director, clip: PhasedClip, behind: Draw, stretch: Stretch = "whole", prompt: Draw | None = None
) -> None:
    """Like `Director.play`, with the clip's sounds and marks. After a skip, its next stretch starts as ever.

    A popup that a press dismisses shows `prompt`, and waits before the section in which it leaves.
    """
    sections, length = sections_of(clip.clip, stretch), clip.length_of(stretch)
    around = _Around(behind, prompt, show.now)
    if not (show.current.name in show.dismissed_by_press and stretch in ("whole", "after_count")):
        _play_sections(show, clip, sections, length, around)
        return
    last = leaving(clip.clip, sections)
    own, own_end = clip.span(last)
    _play_sections(show, clip, range(sections.start, last.start), length - (own_end - own), around, NEVER)
    show.loop()
    if show.project.timing.of(show.current.name).loop != "until signal":
        waiting_from = show.now
        clip.wait(last.start - 1, NEVER)
        _leg(show, show.await_signal, clip, own, NEVER, around, NEVER)
        clip.wait(last.start - 1, show.now - waiting_from)
    _play_sections(show, clip, last, own_end - own, around, 1)


def _play_sections(
    show: Director, clip: PhasedClip, sections: range, length: Ticks, around: _Around, prompts_for: Ticks = 0
) -> None:
    for name, offsets in clip.marks(sections).items():
        show.mark(name, *offsets)
    _leg(show, partial(show.play, length), clip, *clip.span(sections), around, prompts_for)


def _leg(
    show: Director,
    play: Callable[[Draw], None],
    clip: PhasedClip,
    own: Ticks,
    own_end: Ticks,
    around: _Around,
    prompts_for: Ticks,
) -> None:
    start, end, phase, playing = show.now, NEVER, show.current, clip.playing

    def draw(elapsed: Ticks) -> Iterator[Node]:
        since = start - around.start + elapsed
        yield from around.behind(since)
        yield from playing.drawing.nodes(min(own + elapsed, own_end))
        if around.prompt and elapsed < prompts_for:
            yield from around.prompt(since)

    try:
        play(draw)
        end = show.now
    finally:
        end = end if phase.skipped_at is None else phase.skipped_at
        if end > start:
            clip.legs.append(Leg(start, end, own, own_end, phase.skipped_at is not None))
