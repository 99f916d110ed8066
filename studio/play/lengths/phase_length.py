"""Every phase's length, with its loop, Fast Play and portrait, in numbers and in words."""

from dataclasses import dataclass

from studio.base.time import Ticks, to_ms
from studio.play.lengths.cases import Case, Length
from studio.play.lengths.from_scenarios import measured_lengths
from studio.play.lengths.from_steps import reckoned_lengths
from studio.project.flow.derivation import steps_of_phase
from studio.project.flow.steps import WaitForStep
from studio.project.project import Project

_PRESS, _ANSWER = "the player presses", "the server answers"


@dataclass(frozen=True)
class PhaseLength:
    normal: Length
    fast: Length
    portrait: Length
    until: str
    """What it waits for once its time is up, if anything."""
    is_open: bool = False
    """Its cases are only those that the scenarios have, and another round may take any time."""

    @property
    def varies(self) -> bool:
        """Whether the round, the player or the server has a say in it."""
        cases = self.normal.cases
        return bool(self.until) or self.is_open or len(cases) != 1 or cases[0].added

    @property
    def grows(self) -> bool:
        """With something that the round counts, so that it has no longest."""
        return any(case.added for case in self.normal.cases)

    def fixed_time(self, mark: str) -> Ticks | None:
        """From the phase's start, if the mark comes once and then in every round, at normal speed."""
        if mark == "start":
            return 0
        if mark != "end":
            return self.normal.sure_marks.get(mark)
        return None if self.varies or self.portrait != self.normal else self.normal.cases[0].ticks

    def moves(self, mark: str) -> bool:
        return self.varies if mark == "end" else mark in self.normal.moving_marks

    def longest(self) -> Case:
        """Of the cases that stand alone."""
        upright = (each._replace(when=f"{each.when} in portrait".strip()) for each in self.portrait.cases)
        cases = (each for each in (*self.normal.cases, *upright) if not each.added)
        return max(cases, key=lambda each: each.ticks, default=Case(0))

    def lines(self) -> list[str]:
        """Such as `350 ms for one reel (Fast Play 240 ms)`."""
        lines: list[str] = []
        for case, fast, upright in zip(self.normal.cases, self.fast.cases, self.portrait.cases, strict=True):
            others = {"Fast Play": _ms(fast), "portrait": _ms(upright)}
            aside = ", ".join(f"{name} {ms}" for name, ms in others.items() if ms != _ms(case))
            words = ("plus" if case.added and lines else "", _ms(case), case.when, aside and f"({aside})")
            lines.append(" ".join(filter(None, words)))
        lines += ["as the round decides"] if self.is_open and not lines else []
        if self.until and len(lines) == 1:
            return [f"{lines[0]}, then until {self.until}"]
        return [*lines, f"{'then ' * bool(lines)}until {self.until}"] if self.until else lines


def _ms(case: Case) -> str:
    return f"{round(to_ms(case.ticks))} ms"


def phase_lengths(project: Project) -> dict[str, PhaseLength]:
    basis = project.settings, project.outline, project.clips, project.timing.phases, project.facts()
    reckoned, found = project.flow.derived("lengths", basis, reckoned_lengths, project), {}
    pressed = project.dismissed_by_press()
    for name, spec in project.vocabulary.phases.items():
        until = _awaited(project, name, name in pressed)
        if name in reckoned:
            passes = 1 if spec.waits else project.timing.passes(name)
            normal, fast, portrait = (_looped(each, passes, name in pressed) for each in reckoned[name])
            found[name] = PhaseLength(normal, fast, portrait, until)
        else:
            lengths, is_open = measured_lengths(project, name)
            found[name] = PhaseLength(*lengths, until, is_open)
    return found


def _awaited(project: Project, name: str, dismissed_by_press: bool) -> str:
    spec = project.vocabulary.phases[name]
    if name == "loading":
        return "the session is open"
    if name == "recovery":
        return "the receipt is read"
    if spec.waits and name != "ready":
        waits = steps_of_phase(project.outline, name)
        is_pressed = any(isinstance(each, WaitForStep) and each.wait_for == "press" for each in waits)
        return _PRESS if is_pressed else _ANSWER
    if spec.waits or dismissed_by_press or project.timing.of(name).loop == "until signal":
        return _ANSWER if spec.awaits_result else _PRESS
    return ""


def _looped(length: Length, passes: int, dismissed_by_press: bool) -> Length:
    once = length.leave if dismissed_by_press else 0
    cases = (case._replace(ticks=(case.ticks - once) * passes + once) for case in length.cases)
    return length._replace(cases=tuple(cases))
