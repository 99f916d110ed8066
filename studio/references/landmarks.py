"""The few frames of a range in which nearly any change would show."""

from collections.abc import Iterator

from studio.base.time import MS, Ticks, frame_at, frame_count, frame_start
from studio.timeline.timeline import Timeline

_SHARES = (0.5, 0.03, 0.98, 0.2, 0.8, 0.1, 0.35, 0.65)
"""Of a phase or a clip. Things enter early in it, and leave late."""
_AFTER_A_MARK = 300 * MS
_LONGEST_EFFECT = 4000 * MS


def landmarks(timeline: Timeline, start: Ticks, end: Ticks, fps: int) -> list[Ticks]:
    """Times of frames, counted from `start`, the most telling first."""
    count, seen = frame_count(end - start, fps), set[str]()
    close, passing = list[tuple[Ticks, Ticks]](), list[tuple[Ticks, Ticks]]()
    for name, first, last in _stretches(timeline):
        if (first := max(first, start)) < (last := min(last, end)):
            (passing if name in seen else close).append((first - start, last - first))
            seen.add(name)
    times = [first + round(length * share) for share in _SHARES for first, length in close]
    times += [first + length // 2 for first, length in passing]
    frames = [min(frame_at(time, fps) + 1, count - 1) for time in times]
    frames += 0, count - 1
    return [frame_start(frame, fps) for frame in dict.fromkeys(frames)]


def _stretches(timeline: Timeline) -> Iterator[tuple[str, Ticks, Ticks]]:
    for phase in timeline.phases:
        yield phase.name, phase.start, phase.end
    for played in timeline.clips:
        yield f"cue.{played.cue.row}", played.start, played.end
        yield f"cue.{played.cue.row}.early", played.start, min(played.end, played.start + _LONGEST_EFFECT)
        for name, times in played.run.marks.items():
            yield from (
                (f"{played.cue.clip}.{name}", played.start + time, played.start + time + _AFTER_A_MARK)
                for time in times[:2]
            )
    for emitter in timeline.emitters:
        yield f"cue.{emitter.row}", emitter.start, timeline.gone_at(emitter)
