"""The length of a phase whose steps leave it to the round, as the scenarios play it."""

from studio.base.plurals import counted
from studio.play.lengths.from_steps import Lengths
from studio.play.lengths.reckoning import VARIANTS, Times
from studio.play.played_scenarios import playable_timelines
from studio.project.flow.derivation import steps_of_phase
from studio.project.flow.parts.spec import Measured
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.timeline.phases import Phase

_MOST_CASES = 6


def measured_lengths(project: Project, name: str) -> tuple[Lengths, bool]:
    """And whether other rounds may take other times, as they may unless a part says what it follows."""
    if project.vocabulary.phases[name].waits:
        return Lengths.of(()), False
    normal, fast, portrait = (_playings(project, name, *each) for each in VARIANTS)
    first_in: dict[Times, tuple[str, Phase]] = {}
    for key, phase in normal.items():
        own = (each.get(key, phase) for each in (normal, fast, portrait))
        first_in.setdefault(Times(*(each.end - each.start for each in own)), (key[0], phase))
    labels = {times: f"in {first_in[times][0]}" for times in sorted(first_in)}
    is_open = True
    if by := _measured_by(project, name):
        counts = {times: len(first_in[times][1].marks.get(by.mark, ())) for times in labels}
        if not (is_open := not counts or len({*counts.values()}) < len(counts)):
            labels = {
                times: f"for {counted(n, by.counts)}" * (len(counts) > 1) for times, n in counts.items()
            }
    cases = [*labels.items()]
    if len(cases) > _MOST_CASES:
        cases = [
            (cases[0][0], f"at the least, {cases[0][1]}"),
            (cases[-1][0], f"at the most, {cases[-1][1]}"),
        ]
    firsts = {
        (mark, times[0].time - phase.start)
        for phase in normal.values()
        for mark, times in phase.marks.items()
        if times and mark != "end"
    }
    marks = [mark for mark, _ in firsts]
    return Lengths.of(cases, moving_marks=sorted({each for each in marks if marks.count(each) > 1})), is_open


def _playings(project: Project, name: str, fast: bool, side: Orientation) -> dict[tuple[str, str], Phase]:
    """By scenario and path."""
    timelines = playable_timelines(project, fast, side).items()
    return {
        (scenario, each.path): each for scenario, own in timelines for each in own.phases if each.name == name
    }


def _measured_by(project: Project, name: str) -> Measured | None:
    actions = map(project.outline.action_of, steps_of_phase(project.outline, name))
    return next((each.lasts for each in actions if each and isinstance(each.lasts, Measured)), None)
