"""When each phase begins in a recording. A time is given only where the picture leaves no other."""

from collections.abc import Callable

import numpy as np

from studio.base.time import SECOND
from studio.build_comparison.alignment import Alignment
from studio.build_comparison.expected import RATE, Expected, first_frame_from
from studio.build_comparison.finding import BEGUN_LATE, CUT_SHORT, UNLIKE, Finding
from studio.build_comparison.onsets import Lookout, Onset, onsets_at
from studio.build_comparison.screen_recording import ScreenRecording

_NEAR, _FAR = 0.3, 3.0
"""How far from the alignment an onset is looked for, at first and at most."""
_CERTAIN, _CONVINCING = 0.93, 0.85
_RIVAL, _TWIN = 0.08, 0.22
"""A sighting this much less alike than the best needs the backing of one other clue, or of two."""
_PLAIN_PIXELS = 100
"""An onset of this many pixels cannot be overlooked."""
_STEADY, _AGREES, _DISAGREES = 0.75, 0.5, 0.2
_OPENING, _OPENING_SAMPLES = 15, 5
"""Of the reference's frames, and at least of a slow recording's."""
_SQUEEZED = 0.3


class PhaseTimes:
    """Its moments are the start of each phase, and then the reference's end."""

    def __init__(
        self, expected: Expected, recording: ScreenRecording, alignment: Alignment, lookout: Lookout
    ) -> None:
        moments = [*(phase.start for phase in expected.phases), expected.length]
        self._due = [time / SECOND for time in moments]
        self._frames = [first_frame_from(time) for time in moments]
        self._onsets = [onsets_at(expected, frame) for frame in self._frames]
        self._aligned = [alignment.time_of(due * RATE) for due in self._due]
        self._recording, self._alignment, self._lookout = recording, alignment, lookout
        self._slack = max(1.25 * recording.interval, 2 / RATE)
        self._seen: dict[int, float] = {}
        self._glimpsed: set[int] = set()
        """Something looked like their start, but not surely."""

    def findings(self, progress: Callable[[float], None]) -> list[Finding]:
        moments = range(len(self._due))
        for moment in moments:
            progress(moment / len(moments))
            self._look(moment, self._near, self._onsets[moment][:1])
        for moment in moments:
            if moment not in self._seen:
                self._look(moment, self._far, self._onsets[moment])
        # Where phases are left out, the change that ends the one before them may look like their start.
        for moment in moments[1:-2]:
            if moment + 1 not in self._seen and self._is_squeezed(moment) and self._is_squeezed(moment + 1):
                self._seen.pop(moment, None)
        opening = self._opening() if 0 not in self._seen else None
        if opening and opening.time is not None:
            self._seen[0] = opening.time
        told = {moment: Finding(time) for moment, time in self._seen.items()} | (
            {0: opening} if opening else {}
        )
        return [told.get(moment) or self._unseen(moment) for moment in moments]

    def _look(self, moment: int, search: Callable[[int, Onset], float | None], onsets: list[Onset]) -> None:
        times = (search(moment, onset) for onset in onsets)
        if (time := next((each for each in times if each is not None), None)) is not None:
            self._seen[moment] = time

    def _room(self, moment: int, reach: float) -> tuple[float, float]:
        """Around the alignment's guess, and clear of the moments that have been seen on either side."""
        before, after = self._neighbours(moment)
        first, last = self._aligned[moment] - reach, self._aligned[moment] + reach
        if before is not None:
            first = max(first, self._seen[before] + self._clearance(before, moment))
        if after is not None:
            last = min(last, self._seen[after] - self._clearance(moment, after))
        return first, last

    def _clearance(self, one: int, other: int) -> float:
        """So that one change is not taken for two phases, unless they begin together."""
        return min((self._due[other] - self._due[one]) / 2 - self._slack, 2 * self._slack)

    def _near(self, moment: int, onset: Onset) -> float | None:
        found = self._lookout.sightings(onset, *self._room(moment, _NEAR))
        is_sure = len(found) == 1 and found[0].likeness >= _CERTAIN
        return found[0].time if is_sure and self._is_aligned(moment, found[0].time) else None

    def _far(self, moment: int, onset: Onset) -> float | None:
        """Spinning reels, blinking lights and like phases all have twins, which may be the more alike."""
        if not (found := self._lookout.sightings(onset, *self._room(moment, _FAR))):
            return None
        self._glimpsed.add(moment)
        best = found[0]
        kept_up = [
            self._due[moment] + self._lag(each) for each in self._neighbours(moment) if each is not None
        ]
        backing = {
            each: self._is_aligned(moment, each.time)
            + sum(abs(each.time - time) <= self._slack for time in kept_up)
            for each in found
            if each.likeness >= best.likeness - _TWIN
        }
        if backed := [each for each, count in backing.items() if count == max(1, *backing.values())]:
            is_rival = backed[0].likeness >= best.likeness - _RIVAL
            return backed[0].time if len(backed) == 1 and (is_rival or backing[backed[0]] > 1) else None
        others = (each for each in range(len(self._due)) if each != moment)
        if len(backing) > 1 or any(self._is_aligned(each, best.time) for each in others):
            return None
        is_between = len(kept_up) == 2 and min(kept_up) <= best.time <= max(kept_up)
        least = _CONVINCING if len(onset.pixels) >= _PLAIN_PIXELS else _CERTAIN
        return best.time if is_between or best.likeness >= least else None

    def _is_aligned(self, moment: int, time: float) -> bool:
        return abs(time - self._aligned[moment]) <= 2 * self._slack

    def _neighbours(self, moment: int) -> tuple[int | None, int | None]:
        before = max((each for each in self._seen if each < moment), default=None)
        return before, min((each for each in self._seen if each > moment), default=None)

    def _lag(self, moment: int) -> float:
        return self._seen[moment] - self._due[moment]

    def _opening(self) -> Finding | None:
        """What came before the start may differ, or not be recorded. Then its first motion must tell."""
        alignment = self._alignment
        moving = alignment.first_motion()
        if moving is None or moving >= self._frames[1]:
            return None
        enough = max(_OPENING, round(_OPENING_SAMPLES * self._recording.interval * RATE))
        samples = alignment.between(max(moving - 2, 2), moving + enough)
        lags = alignment.lags[samples]
        if len(lags) < 3 or alignment.frames[0] > moving + 3 or np.ptp(lags) > 3 * self._slack:
            return None
        time, after = float(np.median(lags[: max(len(lags) // 2, 3)])), self._neighbours(0)[1]
        if (alignment.agreement(samples) or 0) < _AGREES or time < -self._slack:
            return None
        if after is not None and time >= self._seen[after]:
            return None
        if (cut := self._lookout.cut_to_start(time - 1, time + moving / RATE + self._slack)) is not None:
            return Finding(cut, "The recording cuts to it.")
        wait = f", {moving * 1000 / RATE:,.0f} ms into it" if moving > _OPENING / 3 else ""
        return Finding(max(time, 0), f"Counted back from its first motion{wait}.")

    def _unseen(self, moment: int) -> Finding:
        before, after = self._neighbours(moment)
        due, aligned = self._due[moment], self._aligned[moment]
        if before is None:
            early = after is not None and due + self._lag(after) < self._slack
            return BEGUN_LATE if early else self._untold(moment)
        if after is None and due + self._lag(before) > self._recording.length - _NEAR:
            return CUT_SHORT
        if self._is_missing(moment, before, after):
            return Finding(why="Nothing in the recording looks like it.", missing=True)
        if after is None:
            ran_out = max(aligned, self._alignment.times[-1]) > self._recording.length - _NEAR
            return CUT_SHORT if ran_out and aligned > self._alignment.times[-1] else self._untold(moment)
        lags = self._lag(before), self._lag(after)
        # One phase may have lost what the next has gained. Then the motion that leads up to it is off.
        lead_up = self._alignment.agreement(
            self._alignment.between(self._frames[moment] - _OPENING, self._frames[moment])
        )
        is_steady = self._is_aligned(moment, due + lags[0]) and (lead_up is None or lead_up >= _STEADY)
        if is_steady and abs(lags[0] - lags[1]) <= self._slack:
            return Finding(
                due + sum(lags) / 2, "Its start does not show; the drift is the same on both sides."
            )
        return self._untold(moment)

    def _untold(self, moment: int) -> Finding:
        return UNLIKE if self._is_plain(moment) else Finding(why="Too little changes as it starts.")

    def _is_plain(self, moment: int) -> bool:
        return any(len(onset.pixels) >= _PLAIN_PIXELS for onset in self._onsets[moment])

    def _is_missing(self, moment: int, before: int, after: int | None) -> bool:
        """Either no time passes for it, or its time passes with nothing of it to be seen."""
        if moment + 1 == len(self._due):
            return False
        alignment = self._alignment
        if after is None:
            has_run_out = self._due[moment + 1] + self._lag(before) > self._recording.length
            if has_run_out and alignment.times[-1] > self._recording.length - _NEAR:
                return False
        elif self._is_squeezed(moment):
            lost, length = self._lag(before) - self._lag(after), self._due[moment + 1] - self._due[moment]
            if lost > (1 - _SQUEEZED) * length:
                return self._is_plain(moment) or self._moves(moment)
        if not self._is_plain(moment) or moment in self._glimpsed:
            return False
        agreement = alignment.agreement(alignment.between(*self._frames[moment : moment + 2]))
        return self._is_squeezed(moment) if agreement is None else agreement < _DISAGREES

    def _is_squeezed(self, moment: int) -> bool:
        """Whether the alignment jumps over most of its phase, in a recording that goes on."""
        times = self._alignment.times[self._alignment.between(*self._frames[moment : moment + 2])]
        if len(times) and times[-1] > self._recording.length - _NEAR:
            return False
        shown = float(np.ptp(times)) if len(times) else 0
        return shown < _SQUEEZED * (self._due[moment + 1] - self._due[moment]) - self._slack / 2

    def _moves(self, moment: int) -> bool:
        return self._alignment.first_motion(*self._frames[moment : moment + 2]) is not None
