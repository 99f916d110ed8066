"""The steps that decide what runs: `set`, `choose`, `each`, `repeat` and `call`."""

from studio.flow.performance import GIVEN_VALUES, METERS, Performance
from studio.flow.scene import Scene
from studio.flow.steps.waiting import let_pass
from studio.project.flow.steps import CallStep, ChooseStep, EachStep, RepeatStep, SetStep, StepPath
from studio.project.flow.values import StepFault, walked


def play_set(playing: Performance, step: SetStep, path: StepPath) -> None:
    playing.spend(len(step.set))
    for name, expression in step.set.items():
        try:
            playing.assign(name, playing.evaluate(expression))
        except StepFault as fault:
            playing.fault(path, fault.cause)


def play_choose(playing: Performance, step: ChooseStep, path: StepPath) -> None:
    playing.spend(len(step.choose))
    for number, arm in enumerate(step.choose):
        try:
            holds = playing.evaluate(arm.when)
        except StepFault as fault:
            playing.fault((*path, "choose", number), fault.cause)
            continue
        if holds:
            playing.run(arm.steps, (*path, "choose", number, "steps"))
            return


def play_each(playing: Performance, step: EachStep, path: StepPath) -> None:
    if not (items := walked(playing, playing.evaluate(step.each))):
        return
    stagger, overlapped = None, playing.scene.overlapping
    if step.stagger is not None:
        playing.require_phase()
        stagger = playing.length(step.stagger)
    for name in (names := (step.item, step.number or step.item)):
        if name in METERS or name in GIVEN_VALUES or name in playing.parts:
            raise StepFault(f"{name} is the game's own, so call it something else")
    before = playing.kept(*names)
    if stagger is not None:
        playing.direct(setattr, "overlapping", True)
    try:
        for number, item in enumerate(items, 1):
            if stagger is not None and number > 1:
                playing.spend(10)
                playing.spend_time(path, let_pass, stagger)
            playing.values[step.item] = item
            if step.number:
                playing.values[step.number] = number
            if step.scope:
                playing.direct(lambda scene, name: scene.show.enter_scope(name), f"{step.scope}[{number}]")
            playing.run(step.steps, (*path, "steps"))
            if step.scope:
                playing.direct(lambda scene: scene.show.leave_scope())
    finally:
        playing.restore(before)
    if stagger is not None:
        playing.spend_time(path, _await_the_last, overlapped)


def _await_the_last(scene: Scene, overlapped: bool) -> None:
    scene.overlapping = overlapped
    scene.linger(max(scene.busy_until - scene.show.now, 0))


def play_repeat(playing: Performance, step: RepeatStep, path: StepPath) -> None:
    while playing.evaluate(step.repeat):
        presses = playing.presses
        playing.run(step.steps, (*path, "steps"))
        if playing.presses == presses:
            raise StepFault(
                "a pass waited for no press, so it might never end; to go through a list, use each"
            )


def play_call(playing: Performance, step: CallStep, path: StepPath) -> None:
    name, given, outline = step.call, step.given, playing.outline
    if name not in outline.all_routines:
        raise StepFault(f"there is no routine {name!r}")
    if not given:
        playing.call(outline.routines.get(name, []))
        return
    playing.spend(len(given))
    before = playing.bind(given, path)
    try:
        playing.call(outline.routines.get(name, []))
    finally:
        playing.restore(before)
