"""How long a step's clip lasts."""

from collections.abc import Iterator, Mapping

from studio.flow.steps.clip import begin_clip, settled_at
from studio.play.lengths.reckoning import NO_TIME, Reckoner, Times
from studio.project.clips.stretches import counts_in, leaving, sections_of
from studio.project.flow.steps import ClipStep
from studio.project.flow.values import StepFault

_BET = 10_000


class ClipLength:
    def __init__(
        self, reckoner: Reckoner, step: ClipStep, first: ClipStep, lengths: Mapping[str, Times]
    ) -> None:
        """`first` began the clip, with `lengths`. It is `step`, unless that plays later sections."""
        if step.clip not in reckoner.project.clips:
            raise StepFault(f"there is no clip {step.clip!r}")
        self._reckoner, self._step, self._first, self._lengths = reckoner, step, first, lengths
        self._clip = reckoner.project.clips[step.clip]
        self._sections = sections_of(self._clip, step.stretch if step.stays == "no" else "whole")

    def cases(self, is_always_big: bool) -> Iterator[tuple[Times, str]]:
        """One, unless it counts through the win tiers."""
        big_win = self._reckoner.project.settings.big_win
        if not counts_in(self._clip, self._sections):
            given = self._lengths.get(self._step.stretch) if self._step.stays == "no" else None
            yield given or self._played(0), ""
            return
        least, of_the_bet = big_win.thresholds(_BET), " the bet"
        if not (is_always_big and least):
            yield self._played(1), f"below {big_win.least_bets:.10g}× the bet" if least else ""
        for name, tier in big_win.tiers.items():
            exactly, above = self._played(least[name]), self._played(least[name] + 1)
            multiple, of_the_bet = f"{tier.bets:.10g}×{of_the_bet}", ""
            if exactly != above:
                yield exactly, f"at exactly {multiple}"
            yield above, f"{'from' if exactly == above else 'above'} {multiple}"

    def leave(self) -> Times:
        """What it plays once it is dismissed."""
        if self._step.stretch not in ("whole", "after_count"):
            return NO_TIME
        return self._played(0, leaving(self._clip, self._sections))

    def _played(self, amount: int, sections: range | None = None) -> Times:
        tiers, found = self._clip.tiers, []
        arguments = {tiers.amount: amount, tiers.bet: _BET} if tiers else {}
        for variant, show in enumerate(self._reckoner.shows):
            lengths = {name: each[variant] for name, each in self._lengths.items()}
            clip = begin_clip(show, self._first, arguments, lengths)
            if sections is not None:
                start, end = clip.span(sections)
                found.append(end - start)
            else:
                is_whole = self._step.stays != "no"
                found.append(settled_at(clip, self._step) if is_whole else clip.length_of(self._step.stretch))
        return Times(*found)
