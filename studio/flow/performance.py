"""One playing of a flow: its values, its parts and its work so far."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from studio.base.time import MS, Ticks
from studio.flow.arguments import as_length, as_money
from studio.flow.directions import Direction, Length, Timed, direct
from studio.flow.part import Part
from studio.flow.scene import Scene
from studio.project.flow.expression import compiled, evaluate
from studio.project.flow.outline import Found
from studio.project.flow.steps import AnyStep, StepPath, Steps
from studio.project.flow.values import Named, StepFault
from studio.timeline.log import Press, ServerState
from studio.timeline.phases import FlowFault

MAX_WORK, MAX_DEPTH = 1_000_000, 100
"""Of one round. A step is 1, as is each item of a list that an expression goes through."""
TOO_MUCH_WORK = f"the round takes more than the limit of {MAX_WORK:,} units of work, so the rest is left out"
_WORK_OF_A_FAULT = 500
METERS = ("bet_meter", "win_meter", "balance_meter")
GIVEN_VALUES = {
    "round": "The server's round, once it has answered.",
    "answer": "The server's latest answer.",
    "press": "The player's latest press: its `action`, `stake` and `hand`.",
    "bet": "The base bet, which tiers are multiples of.",
    "payout": "What the round pays in all.",
    "waits_for": "'press' or 'answer' while the game waits for that, and otherwise ''.",
    "stage": "Its `width` and `height`, and the place `middle`.",
    "switch": "Each switch's value.",
    "module": "For each module, whether it is on.",
    "has": "Whether the project has `big_win`, `anticipation`, `subdued_losses`, and `hit` and `miss` clips.",
}
"""A flow reads these, and cannot set them. It can set the meters."""
_UNSET = object()
T = TypeVar("T")

Handler: TypeAlias = Callable[["Performance", Any, StepPath], None]


def _look_up(scene: Scene, timed: Timed) -> Ticks:
    return scene.show.duration(timed.name, timed.phase)


class OutOfWork(Exception):
    """The rest of the round is not presented."""


class Performance:
    def __init__(self, scene: Scene, handlers: Mapping[type[AnyStep], Handler]) -> None:
        self.show, self.scene, self.outline = scene.show, scene, scene.show.project.outline
        self.values = Named("value", {})
        self.functions = Named("function", {})
        self.parts: dict[str, Part] = self.scene.parts
        self.answer: ServerState
        self.press: Press | None = None
        """The one that has yet to be answered."""
        self.presses = 0
        self.event = ""
        """The type of the round's event that is being presented."""
        self.owners: dict[str, object] = {}
        """The phase, the routine and the round that a clip would stay for."""
        self.staying: set[object] = set()
        """The owners that any clip stays for."""
        self.directions: list[Direction] = []
        self.before_time: Callable[[], None] = lambda: None
        """Brings what stands on the stage up to date with the values."""
        self.playings: Counter[str] = Counter()
        """How often each clip has been started in this round without being waited for."""
        self.probe: Callable[[StepPath], None] | None = None
        """Told of each step before it is played, and of the end of each list of steps."""
        self.at: StepPath = ("flow",)
        self.work = 0
        self.plans: dict[StepPath, Any] = scene.show.project.flow.derived("plans", self.outline, dict)
        """What is worked out once for a step, or for a list of steps, and serves every round."""
        self._picked: list[Timed] | None = None
        self._handlers, self._depth = handlers, 0
        self._running: set[StepPath] = set()
        self._faults: set[tuple[StepPath, str]] = set()

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise OutOfWork

    def duration_ms(self, name: str, phase: str = "") -> float:
        if not (phase or self.scene.in_phase):
            raise StepFault(f"{name} is a phase's duration, so it can be used only inside one")
        timed = Timed(name, phase or self.show.current.name)
        try:
            length = self.show.duration(name, timed.phase)
        except KeyError:
            raise StepFault(f"the phase {timed.phase} has no duration {name}") from None
        if self._picked is None:
            self.direct(_look_up, timed)  # The flow may go another way once this has changed.
        else:
            self._picked.append(timed)
        return length / MS

    def length(self, expression: object) -> Length:
        if not (isinstance(expression, str) and compiled(expression).picks_a_length):
            return as_length(self.evaluate(expression))
        picked = self._picked = []
        try:
            value = self.evaluate(expression)
        finally:
            self._picked = None
        return picked[0] if picked else as_length(value)

    def direct(self, function: Callable[..., T], *arguments: Any, path: StepPath | None = None) -> T:
        """The one way in which a flow changes the scene. Only the scene knows the time."""
        if not self.show.is_seen:
            return function(self.scene, *arguments)
        self.directions.append(direction := [function, arguments, path, None])
        try:
            found: T = direct(self.scene, function, arguments, path)
        except StepFault as fault:
            direction[-1] = fault.cause
            raise
        direction[-1] = found
        return found

    def spend_time(self, path: StepPath, function: Callable[..., T], *arguments: Any) -> T:
        """As `direct`, for what is drawn."""
        self.before_time()
        if not self.show.is_seen:
            return function(self.scene, *arguments)
        return self.direct(function, *arguments, path=path)

    def require_phase(self) -> None:
        if not self.scene.in_phase:
            raise StepFault("this step takes time, so it must be inside a phase")

    def end_of(self, owner: object) -> None:
        if owner in self.staying:
            self.direct(Scene.clear, owner)

    evaluate = evaluate

    def fault(self, path: StepPath, cause: str) -> None:
        """Each is told once, with the first round that has it."""
        self.work += _WORK_OF_A_FAULT
        if (path, cause) not in self._faults:
            self._faults.add((path, cause))
            played = self.values.get("round") if self.press is None else None
            round_id = played.id if played else getattr(self.answer, "round_id", "")
            self.show.faults.append(FlowFault(path, cause, round_id))

    def run(self, steps: Steps, path: StepPath) -> None:
        if self._depth >= MAX_DEPTH:
            self.fault(path, f"its steps and calls are nested more than {MAX_DEPTH} deep")
            return
        self.work += len(steps) + 1
        if self.work > MAX_WORK:
            raise OutOfWork
        if (plan := self.plans.get(path)) is None:
            plan = self.plans[path] = [
                ((*path, number), step, step.when, self._handlers[type(step)])
                for number, step in enumerate(steps)
            ]
        self._depth += 1
        try:
            for at, step, when, play in plan:
                self.at = at
                try:
                    if self.probe:
                        self.probe(at)
                    if when is True or self.evaluate(when):
                        play(self, step, at)
                except StepFault as fault:
                    self.fault(at, fault.cause)
            if self.probe:
                self.probe((*path, len(steps)))
        finally:
            self._depth -= 1

    def call(self, routines: Found) -> None:
        owners, running = self.owners, self._running
        for path, routine in routines:
            if not ((steps := routine.steps) or self.probe):
                continue
            if path in running:
                raise StepFault(f"{path[-1]} calls itself, which a routine cannot do")
            running.add(path)
            outer, owners["routine"] = owners.get("routine"), (own := object())
            if recovers_whole := routine.recovers_whole:
                self.direct(lambda scene: scene.show.begin_step())
            try:
                self.run(steps, (*path, "steps"))
            finally:
                running.remove(path)
                owners["routine"] = outer
            if recovers_whole:
                self.direct(lambda scene: scene.show.end_step())
            self.end_of(own)

    def assign(self, name: str, value: Any) -> None:
        """No total is ever shown above the payout."""
        if name in METERS:
            value = as_money(value)
            if name == "win_meter" and self.press is None:
                value = min(value, self.values["payout"])
        elif name in GIVEN_VALUES or name in self.parts:
            raise StepFault(f"{name} is the game's own, and cannot be set")
        self.values[name] = value

    def bind(self, given: Mapping[str, object], path: StepPath) -> dict[str, Any]:
        """Set values for a while. `restore` takes what this gives."""
        before = self.kept(*given)
        for name, expression in given.items():
            try:
                self.assign(name, self.evaluate(expression))
            except StepFault as fault:
                self.fault(path, fault.cause)
        return before

    def kept(self, *names: str) -> dict[str, Any]:
        return {name: self.values.get(name, _UNSET) for name in names if name not in GIVEN_VALUES}

    def restore(self, before: Mapping[str, Any]) -> None:
        for name, value in before.items():
            if value is _UNSET:
                self.values.pop(name, None)
            else:
                self.values[name] = value
