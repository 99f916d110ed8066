"""The steps that decide what runs: `set`, `choose`, `each`, `repeat` and `call`."""

from contextlib import nullcontext

from studio.flow.arguments import as_length
from studio.flow.performance import Performance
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
    show, scene, stagger = playing.show, playing.scene, None
    if step.stagger is not None:
        stagger = as_length(playing.evaluate(step.stagger))
        playing.takes_time(path)
    before, overlapped = playing.kept(step.item, step.number or step.item), scene.overlapping
    scene.overlapping |= stagger is not None
    try:
        for number, item in enumerate(items, 1):
            if stagger is not None and number > 1:
                playing.spend(10)
                scene.play(stagger)
            playing.assign(step.item, item)
            if step.number:
                playing.assign(step.number, number)
            with show.scope(f"{step.scope}[{number}]") if step.scope else nullcontext():
                playing.run(step.steps, (*path, "steps"))
    finally:
        scene.overlapping = overlapped
        playing.restore(before)
    if stagger is not None:
        scene.linger(max(scene.busy_until - show.now, 0))


def play_repeat(playing: Performance, step: RepeatStep, path: StepPath) -> None:
    while playing.evaluate(step.repeat):
        presses = playing.presses
        playing.run(step.steps, (*path, "steps"))
        if playing.presses == presses:
            raise StepFault(
                "a pass waited for no press, so it might never end; to go through a list, use each"
            )


def play_call(playing: Performance, step: CallStep, path: StepPath) -> None:
    if step.call not in playing.outline.all_routines:
        raise StepFault(f"there is no routine {step.call!r}")
    playing.spend(len(step.given))
    before = playing.bind(step.given, path) if step.given else {}
    try:
        playing.call(playing.outline.routines.get(step.call, []))
    finally:
        playing.restore(before)
