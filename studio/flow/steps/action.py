"""The step `do`."""

from typing import Any, NamedTuple

from studio.flow.arguments import as_layer, as_money, charged
from studio.flow.directions import Length, ticks
from studio.flow.performance import Performance
from studio.flow.scene import Scene
from studio.project.flow.outline import Outline
from studio.project.flow.parts.spec import Argument
from studio.project.flow.steps import ActionStep, StepPath
from studio.project.flow.values import StepFault, number, text

_WORK = 30


class _Plan(NamedTuple):
    """All that can be known of a step before any round."""

    misfit: str
    part: str = ""
    method: str = ""
    takes_time: bool = False
    arguments: tuple[tuple[str, Argument, Any], ...] = ()
    """Each with its name, and what is written for it."""
    parameters: dict[str, Any] | None = None


def _plan(step: ActionStep, outline: Outline) -> _Plan:
    if cause := outline.misfit(step):
        return _Plan(cause)
    action, given, (part, _, name) = outline.actions[step.do], step.given, step.do.partition(".")
    arguments = tuple((key, each, given.get(key, each.default)) for key, each in action.arguments.items())
    others = {key: each for key, each in given.items() if key not in action.arguments}
    parameters = others if action.takes_a_clips_parameters else None
    return _Plan("", part, f"do_{name}", action.takes_time, arguments, parameters)


def play_action(playing: Performance, step: ActionStep, path: StepPath) -> None:
    if (plan := playing.plans.get(path)) is None:
        plan = playing.plans[path] = _plan(step, playing.outline)
    misfit, part, method, takes_time, written, parameters = plan
    if misfit:
        raise StepFault(misfit)
    playing.spend(_WORK)
    if takes_time:
        playing.require_phase()
    arguments, lengths = {}, {}
    for name, argument, expression in written:
        try:
            if argument.kind == "length":
                lengths[name] = playing.length(expression)
            else:
                arguments[name] = _value(playing, argument, expression)
        except StepFault as fault:
            raise StepFault(f"{name}: {fault.cause}") from None
    if parameters is not None:
        arguments["parameters"] = {name: playing.evaluate(each) for name, each in parameters.items()}
    if takes_time:
        playing.spend_time(path, _act, part, method, arguments, lengths)
    else:
        playing.direct(_act, part, method, arguments, lengths)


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
