"""Which function plays each kind of step."""

from studio.flow.performance import Handler
from studio.flow.steps.action import play_action
from studio.flow.steps.clip import play_clip
from studio.flow.steps.control import play_call, play_choose, play_each, play_repeat, play_set
from studio.flow.steps.events import play_events
from studio.flow.steps.phase import play_mark, play_phase
from studio.flow.steps.waiting import play_wait, play_wait_for
from studio.project.flow import steps

HANDLERS: dict[type[steps.AnyStep], Handler] = {
    steps.PhaseStep: play_phase,
    steps.ClipStep: play_clip,
    steps.ActionStep: play_action,
    steps.WaitStep: play_wait,
    steps.WaitForStep: play_wait_for,
    steps.MarkStep: play_mark,
    steps.SetStep: play_set,
    steps.EachStep: play_each,
    steps.ChooseStep: play_choose,
    steps.RepeatStep: play_repeat,
    steps.CallStep: play_call,
    steps.EventsStep: play_events,
}
