"""The step `events`."""

from typing import Any

from studio.flow.performance import Performance
from studio.flow.placeholder import lines_of, show_placeholder
from studio.flow.scene import Scene
from studio.project.flow.steps import EventsStep, StepPath
from studio.project.flow.values import StepFault, described, field, fields_of, text, walked


def play_events(playing: Performance, step: EventsStep, path: StepPath) -> None:
    for event in walked(playing, playing.evaluate(step.events)):
        before, outer = playing.kept("event"), playing.event
        try:
            _present(playing, event, path)
        except StepFault as fault:
            playing.fault(path, fault.cause)
        finally:
            playing.event = outer
            playing.restore(before)


def type_of(event: Any) -> str:
    """A slot's features are events too, told by their `kind`."""
    if not (names := {"type", "kind"}.intersection(event if isinstance(event, dict) else fields_of(event))):
        raise StepFault(f"{described(event)} is not an event: it has no `type`")
    return text(field(event, max(names)))[:100]


def _set_in_feature(scene: Scene, is_in_one: bool) -> bool:
    before, scene.show.in_feature = scene.show.in_feature, is_in_one
    return before


def _present(playing: Performance, event: Any, path: StepPath) -> None:
    show, outline, name = playing.show, playing.outline, type_of(event)
    playing.values["event"] = event
    playing.event = name if isinstance(event, dict) else playing.event
    if name in outline.events:
        if isinstance(event, dict):
            playing.call(outline.events[name])
        else:
            was_in_one = playing.direct(_set_in_feature, True)
            playing.call(outline.events[name])
            playing.direct(_set_in_feature, was_in_one)
    elif name in outline.all_events:
        module = str(outline.all_events[name][0][0][1])
        title = outline.modules[module].title or module
        show.notices.append(f"the round has {title}, which this project has switched off")
    else:
        playing.spend(100)
        show.notices.append(
            f"the flow has no routine for the event {name[:60]!r}, which plays as a placeholder"
        )
        playing.spend_time(path, show_placeholder, name, lines_of(event), {"event": name})
