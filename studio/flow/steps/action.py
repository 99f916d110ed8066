"""The step `do`."""

from typing import Any

from studio.flow.arguments import as_layer, as_money, charged
from studio.flow.directions import Length, ticks
from studio.flow.performance import Performance
from studio.flow.scene import Scene
from studio.project.flow.parts.spec import Argument
from studio.project.flow.steps import ActionStep, StepPath
from studio.project.flow.values import StepFault, number, text

_WORK = 30


def play_action(playing: Performance, step: ActionStep, path: StepPath) -> None:
    if cause := step.derived("misfit", playing.outline, playing.outline.misfit, step):
        raise StepFault(cause)
    action = playing.outline.actions[step.do]
    playing.spend(_WORK)
    if action.takes_time:
        playing.require_phase()
    given, arguments, lengths = step.given, {}, {}
    for name, argument in action.arguments.items():
        try:
            if argument.kind == "length":
                lengths[name] = playing.length(given.get(name, argument.default))
            else:
                arguments[name] = _value(playing, argument, given.get(name, argument.default))
        except StepFault as fault:
            raise StepFault(f"{name}: {fault.cause}") from None
    if action.takes_a_clips_parameters:
        arguments["parameters"] = {
            name: playing.evaluate(given[name]) for name in given if name not in action.arguments
        }
    part, _, name = step.do.partition(".")
    if action.takes_time:
        playing.spend_time(path, _act, part, f"do_{name}", arguments, lengths)
    else:
        playing.direct(_act, part, f"do_{name}", arguments, lengths)


def _act(scene: Scene, part: str, method: str, arguments: dict[str, Any], lengths: dict[str, Length]) -> None:
    if lengths:
        arguments = arguments.copy()
        for name, each in lengths.items():
            arguments[name] = ticks(scene.show, each)
    getattr(scene.parts[part], method)(**arguments)


def _value(playing: Performance, argument: Argument, written: Any) -> Any:
    kind = argument.kind
    if kind in ("choice", "clip"):
        return text(written)
    value = playing.evaluate(written)
    if kind == "any" or (value is None and argument.default is None):
        return value
    match kind:
        case "list":
            return charged(playing, value)
        case "flag":
            return bool(value)
        case "money":
            return as_money(value)
        case "number":
            return number(value)
        case "layer":
            return as_layer(value, playing.show.spots).layer
    return text(value)
