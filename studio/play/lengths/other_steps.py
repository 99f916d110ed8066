"""What a phase's length takes from steps elsewhere in the flow."""

from studio.play.lengths.reckoning import Reckoner, Times
from studio.project.flow.derivation import steps_inside
from studio.project.flow.expression import compiled
from studio.project.flow.steps import (
    ActionStep,
    AnyStep,
    CallStep,
    ClipStep,
    EachStep,
    PhaseStep,
    SetStep,
    WaitStep,
)
from studio.project.flow.values import StepFault


class OtherSteps:
    def __init__(self, reckoner: Reckoner) -> None:
        self._reckoner, self._outline = reckoner, (outline := reckoner.project.outline)
        self.phases = [(path, step) for path, step in outline.steps() if isinstance(step, PhaseStep)]
        self._actions: dict[str, tuple[str, ActionStep]] = {}
        self._beginnings: dict[int, tuple[str, ClipStep]] = {}
        self.in_lengths = set[str]()
        """The values that some length is made from."""
        unfinished: dict[str, tuple[str, ClipStep]] = {}
        setters: list[tuple[str, object]] = []
        for _, phase in self.phases:
            for step in (phase, *steps_inside(outline, phase.steps)):
                self.in_lengths.update(*map(_reads, self._lengths_of(step)))
                if isinstance(step, SetStep | CallStep | PhaseStep):
                    setters += (step.set if isinstance(step, SetStep) else step.given).items()
                elif isinstance(step, ActionStep):
                    self._actions.setdefault(step.do, (phase.phase, step))
                elif isinstance(step, ClipStep) and step.waits and step.stays == "no":
                    begun = unfinished.pop(step.clip, None)
                    if begun and step.stretch in ("count", "after_count"):
                        self._beginnings[id(step)] = begun
                    else:
                        begun = phase.phase, step
                    if step.stretch not in ("whole", "after_count"):
                        unfinished[step.clip] = begun
        for name, expression in reversed(setters):
            self.in_lengths |= _reads(expression) if name in self.in_lengths else set()
        self.dismissed = reckoner.project.dismissed_by_press()

    def beginning_of(self, step: ClipStep) -> tuple[str, ClipStep] | None:
        """The phase and the step that began the clip which this one goes on with."""
        return self._beginnings.get(id(step))

    def length_in(self, name: str) -> Times:
        """`reels.start.passing` is what the flow gives `reels.start` for `passing`."""
        action, _, argument = name.rpartition(".")
        if action not in self._actions:
            raise StepFault(f"no step does {action}")
        phase, step = self._actions[action]
        return self._reckoner.times(self._outline.arguments_of(step)[argument], phase)

    def _lengths_of(self, step: AnyStep) -> list[object]:
        match step:
            case WaitStep():
                return [step.wait]
            case EachStep():
                return [step.stagger]
            case ClipStep():
                return [step.length, *step.lengths.values()]
            case ActionStep() if action := self._outline.actions.get(step.do):
                lengths = (name for name, each in action.arguments.items() if each.kind == "length")
                return [step.given.get(name) for name in lengths]
        return []


def _reads(expression: object) -> frozenset[str]:
    return compiled(expression).reads if isinstance(expression, str) else frozenset()
