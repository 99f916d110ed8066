"""When each sound comes in a recording, by searching its track for the opening of the sound's own file.

The same search is run on the reference's mix. That tells how clearly each sound can be heard at best, among
the others, and where the others can be taken for it.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from studio.audio.cue import SoundCue
from studio.audio.mixer import mix
from studio.audio.samples import SAMPLE
from studio.base.time import SECOND
from studio.build_comparison.expected import Expected
from studio.build_comparison.finding import BEGUN_LATE, CUT_SHORT, Finding
from studio.build_comparison.matched_filter import OPENING, Hearing, Listener
from studio.build_comparison.thumbnails import Floats
from studio.build_comparison.track import TRACK_RATE, as_track

_REACH = 2.5
"""How far from its moment in the picture a sound is looked for."""
_AUDIBLE, _FAINTEST = 0.25, 0.16
_SAME = 0.012
_CROWDED = 0.12
_CONFUSED = Finding(why="It cannot be told from the sounds around it.")


def sound_findings(
    expected: Expected,
    track: Floats | None,
    pictured: Callable[[float], float],
    progress: Callable[[float], None],
) -> list[Finding]:
    """For `expected.cues`. `pictured` gives the time in the recording of a time in the reference."""
    cues = expected.cues
    if track is None or not cues:
        return [Finding(why="The recording has no sound.")] * len(cues)
    length = expected.length + round(2 * OPENING * SECOND)
    mixed = mix(expected.timeline.sounds, expected.media.sound, expected.start, length // SAMPLE)
    due = [(cue.start - expected.start) / SECOND for cue in cues]
    guesses = [pictured(time) for time in due]
    first = max(round((min(guesses) - _REACH) * TRACK_RATE), 0)
    last = max(round((max(guesses) + _REACH + OPENING) * TRACK_RATE), 0)
    ours, theirs = Listener(track[first:last], first / TRACK_RATE), Listener(as_track(mixed), 0)
    by_key, found = defaultdict[str, list[int]](list), dict[int, Finding]()
    for number, cue in enumerate(cues):
        by_key[cue.key].append(number)
    for done, (key, numbers) in enumerate(by_key.items()):
        progress(done / len(by_key))
        sound, own = as_track(expected.media.sound(key)), [cues[each] for each in numbers]
        model, heard = _starts(theirs, sound, own), _starts(ours, sound, own)
        findings = _assigned([due[each] for each in numbers], model, heard, pictured)
        found |= zip(numbers, findings, strict=True)
    is_heard = any(each.time is not None for each in found.values())
    return [
        _excused(found[number], guess, len(track) / TRACK_RATE, is_heard)
        for number, guess in enumerate(guesses)
    ]


def _starts(listener: Listener, sound: Floats, cues: Sequence[SoundCue]) -> list[Hearing]:
    """A start that comes just one turn of a loop after another may be that loop going round."""
    heard = listener.hearings(sound)
    if not all(cue.loop for cue in cues):
        return heard
    turn = len(sound) / TRACK_RATE

    def follows_a_turn(one: Hearing) -> bool:
        return any(abs(one.time - turn - each.time) < _SAME and each.level > one.level / 2 for each in heard)

    return [each._replace(is_vague=each.is_vague or follows_a_turn(each)) for each in heard]


def _assigned(
    due: list[float], model: list[Hearing], heard: list[Hearing], pictured: Callable[[float], float]
) -> list[Finding]:
    """For the cues of one sound. `model` is what the search finds in the reference, rightly or not."""
    own = [next((each for each in model if abs(each.time - time) < _SAME), None) for time in due]
    faintest = min((each.likeness for each in own if each and each.likeness >= _AUDIBLE), default=1)
    least = max(_FAINTEST, 0.45 * faintest)
    sought = [each for each in model if each.likeness >= 0.8 * least]
    clear = [each for each in heard if each.likeness >= least]
    pairs = _paired([each._replace(time=pictured(each.time)) for each in sought], clear)
    taken = {clear[each] for each in pairs.values()}
    findings = []
    for cue in own:
        if cue is None or cue.likeness < _AUDIBLE:
            findings.append(Finding(why="Other sounds cover it, even in the reference."))
            continue
        place, guess = sought.index(cue), pictured(cue.time)
        run = [number for number, each in enumerate(sought) if _is_beside(each, cue)]
        if place in pairs and clear[pairs[place]].likeness >= 0.45 * cue.likeness:
            found = clear[pairs[place]]
            beside = [each for each in clear if _is_beside(each, found)]
            is_sure = taken.issuperset(beside) and (len(run) < 2 or all(each in pairs for each in run))
            findings.append(Finding(found.time) if is_sure and not found.is_vague else _CONFUSED)
            continue
        hints = (each for each in heard if each.likeness >= max(0.3 * cue.likeness, _FAINTEST))
        is_doubtful = any(abs(each.time - guess) < (_CROWDED if each in taken else 0.5) for each in hints)
        findings.append(_CONFUSED if is_doubtful else Finding(why="It is not heard.", missing=True))
    return findings


def _is_beside(other: Hearing, one: Hearing) -> bool:
    return abs(other.time - one.time) < _CROWDED and other.likeness >= 0.8 * one.likeness


def _paired(sought: list[Hearing], heard: list[Hearing]) -> dict[int, int]:
    """In order on both sides: the clear with the clear, and each as near to its time as can be."""
    if not (sought and heard):
        return {}
    theirs, ours = np.array(sought)[:, None], np.array(heard)
    worth = (_REACH - abs(theirs[..., 0] - ours[:, 0])) * np.minimum(theirs[..., 1], ours[:, 1]) ** 2
    best = np.zeros((len(sought) + 1, len(heard) + 1))
    for row, gains in enumerate(worth):
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], best[row, :-1] + gains))
    pairs, row, column = {}, len(sought), len(heard)
    while row and column:
        if best[row, column] == best[row, column - 1]:
            column -= 1
        elif best[row, column] == best[row - 1, column]:
            row -= 1
        else:
            row, column = row - 1, column - 1
            pairs[row] = column
    return pairs


def _excused(finding: Finding, guess: float, length: float, any_is_heard: bool) -> Finding:
    if not finding.missing:
        return finding
    if guess > length - 2 * OPENING:
        return CUT_SHORT
    if guess < _SAME:
        return BEGUN_LATE
    return finding if any_is_heard else Finding(why="None of the reference's sounds is heard.")
