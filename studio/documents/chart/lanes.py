"""A flow as lanes. A short routine is drawn where it is called, and a long one in a lane of its own."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from textwrap import shorten

from studio.documents.chart.layout import PAPER_WIDTH, LaneLayout
from studio.documents.chart.parts import Branch, Call, Jump, Lane, Loop, Part, Parts, State, every_part
from studio.project.branches import possible_arms, reachable_steps
from studio.project.flow.common import BUILT_IN_PHASES
from studio.project.flow.facts import Facts
from studio.project.flow.files import ROUND, Routine
from studio.project.flow.steps import (
    AnyStep,
    Arm,
    CallStep,
    ChooseStep,
    EachStep,
    EventsStep,
    PhaseStep,
    RepeatStep,
    StepPath,
    Steps,
)
from studio.project.project import Project
from studio.rounds.slot import FreeSpins, HoldAndWin

_OPENING = (State("splash"), State("loading"), State("ready"))
_RECOVERY = Lane(
    "0.reconnect",
    "Reconnect, from any state",
    ("connection lost", State("recovery"), "receipt read", Jump("", "Resume or finalise")),
)
_FEATURES = {each.model_fields["kind"].default for each in (FreeSpins, HoldAndWin)}
"""The reader makes these of a slot's features, so they are never among a studio's own events."""
_MOST_REPEATED, _MOST_INLINE = 2, 3
"""The states of a routine that is drawn in several places, and in its one place."""
_LONGEST_LABEL, _DEEPEST = 40, 40


def lanes_of(project: Project) -> list[Lane]:
    """The first is the round's."""
    return _Charter(project).lanes()


def play_button(project: Project) -> str:
    return "Spin" if project.reels else "Deal" if project.settings.bets_in_stages else "Play"


def _title(name: object) -> str:
    words = _label(str(name).replace("_", " "))
    return words[:1].upper() + words[1:]


def _label(text: object) -> str:
    words = " ".join(str(text).split())
    short = shorten(words, _LONGEST_LABEL, placeholder="…")
    return short if short != "…" else f"{words[: _LONGEST_LABEL - 1]}…"


def _condition(step: AnyStep | Arm) -> str:
    return _label(step.about or ("otherwise" if step.when is True else step.when))


def _is_one(step: EventsStep) -> bool:
    return bool(re.fullmatch(r"\s*\[\w+\]\s*", str(step.events)))


def _states(parts: Parts) -> int:
    return sum(isinstance(each, State) for each in every_part(parts))


class _Charter:
    def __init__(self, project: Project) -> None:
        self._project, self._outline, self._facts = project, project.outline, Facts(project.facts())
        steps = [step for _, step in reachable_steps(project)]
        self._uses = Counter(
            path for step in steps if isinstance(step, CallStep) for path, _ in self._outline.called_by(step)
        )
        self._event_uses = Counter(self._types(step) for step in steps if isinstance(step, EventsStep))
        self._drawn: dict[object, Parts] = {}
        self._tags: dict[object, Call] = {}
        self._lanes: dict[str, Parts] = {}
        self._open: set[object] = set()
        self._put_off: list[tuple[StepPath, Routine]] = []
        self._depth, self._drawing = 0, "Round"

    def lanes(self) -> list[Lane]:
        button, rounds = play_button(self._project), self._outline.routines.get(ROUND, ())
        played = (part for _, routine in rounds for part in self._steps(routine.steps))
        found = [Lane("0.round", "Round", (*_OPENING, f"{button} pressed", *played, Jump("ready", "Ready")))]
        for path, routine in self._put_off:
            self._lanes[self._tags[path].target] = self._steps(routine.steps)
        seen = set[str]()

        def calls(lane: Lane) -> list[Call]:
            return [each for each in every_part(lane.parts) if isinstance(each, Call)][::-1]

        waiting = calls(found[0])
        while waiting:
            if (tag := waiting.pop()).target not in seen:
                seen.add(tag.target)
                found.append(Lane(tag.target, tag.title, self._lanes[tag.target]))
                waiting += calls(found[-1])
        counts = Counter[str]()
        return [replace(lane, parts=_numbered(lane.parts, counts)) for lane in (*found, _RECOVERY)]

    def _tag(self, key: object, title: str) -> Call:
        if key not in self._tags:
            alike = sum(re.sub(r" \(\d+\)$", "", each.title) == title for each in self._tags.values())
            name = f"{len(self._tags) + 1}.{re.sub('[^a-z0-9]+', '_', title.lower())}"
            self._tags[key] = Call(name, f"{title} ({alike + 1})" if alike else title)
        return self._tags[key]

    def _own_lane(self, key: object, title: str, parts: Parts) -> Parts:
        self._lanes[(tag := self._tag(key, title)).target] = parts
        return (tag,)

    def _routine(self, path: StepPath, routine: Routine) -> Parts:
        if path in self._drawn:
            return self._drawn[path]
        module = self._outline.modules[str(path[1])] if path[0] == "modules" else None
        # The flow's way into a module is named after the module.
        is_entry = module and (
            path[-2] == "events" or (path[-1] in self._project.flow.routines and not module.events)
        )
        title = _label(module.title) if module and is_entry and module.title else _title(path[-1])
        if path in self._open or self._depth > _DEEPEST:
            if path not in self._open and path not in self._tags:
                self._put_off.append((path, routine))
            return (self._tag(path, title),)
        outer, self._drawing = self._drawing, title
        self._open.add(path)
        parts = self._steps(routine.steps)
        self._open.remove(path)
        self._drawing = outer
        if self._uses[path] > 1:
            is_short = len(parts) <= _MOST_REPEATED and all(isinstance(each, State) for each in parts)
        else:
            is_short = _states(parts) <= (1 if is_entry or path[-2] == "events" else _MOST_INLINE)
        is_short |= all(isinstance(each, Call) for each in parts) and len(parts) <= 1
        is_inline = is_short and path not in self._tags
        self._drawn[path] = parts if is_inline else self._own_lane(path, title, parts)
        return self._drawn[path]

    def _steps(self, steps: Steps) -> Parts:
        self._depth += 1
        parts: list[Part] = []
        for step in steps:
            if (verdict := self._facts.verdict(step.when)) is not False and (own := self._step(step)):
                # A choice with a way past it needs no other, and every answer has a `round`.
                has_bypass = isinstance(step, ChooseStep) and isinstance(own[0], Branch) and () in own[0].arms
                if not (verdict or has_bypass or step.when == "round"):
                    own = self._branch("", [(_condition(step), own), ("", ())])
                # Two lists of events in a row read as one.
                if not (isinstance(step, EventsStep) and own == tuple(parts[-1:]) and not _is_one(step)):
                    parts += own
        self._depth -= 1
        return tuple(parts)

    def _step(self, step: AnyStep) -> Parts:
        match step:
            case PhaseStep() if step.phase not in BUILT_IN_PHASES:
                if len(step.steps) == 1 and isinstance(only := step.steps[0], EachStep):
                    # With nothing to go through it takes no time, and is left out.
                    label = _label(only.about or f"each {only.item}")
                    return self._branch("", [(label, (State(step.phase),)), ("", ())])
                return (State(step.phase),)
            case CallStep():
                return tuple(part for each in self._outline.called_by(step) for part in self._routine(*each))
            case ChooseStep():
                arms = [arm for _, arm in possible_arms(step, self._facts)]
                ways = [(_condition(arm), self._steps(arm.steps)) for arm in arms]
                if not (arms and self._facts.verdict(arms[-1].when)):
                    ways.append(("", ()))
                return self._branch(step.about, ways)
            case EachStep():
                again = step.about if step.about and step.when is True else f"each {step.item}"
                return self._loop(_within(self._steps(step.steps), step.scope), _label(again))
            case RepeatStep():
                return self._loop(self._steps(step.steps), _label(step.about or step.repeat))
            case EventsStep():
                return self._events(step)
        return ()

    def _types(self, step: EventsStep) -> tuple[str, ...]:
        """Of the events that it may present."""
        types, text = self._outline.events, str(step.events)
        if "events" in text:
            return tuple(name for name in types if not (self._project.reels and name in _FEATURES))
        return tuple(name for name in types if name in _FEATURES or "feature" not in text)

    def _events(self, step: EventsStep) -> Parts:
        is_one = _is_one(step)
        if (key := (types := self._types(step), is_one)) in self._open:
            return (self._tag(key, "Events"),)
        if key not in self._drawn:
            self._open.add(key)
            ways = [
                (
                    _label(name.replace("_", " ")),
                    tuple(p for each in self._outline.events[name] for p in self._routine(*each)),
                )
                for name in types
            ]
            parts = self._branch("Which event?", [*ways, *[("", ())] * is_one])
            parts = parts if is_one else self._loop(parts, "each event")
            self._open.remove(key)
            is_shared = key in self._tags or (parts and self._event_uses[types] > 1)
            self._drawn[key] = self._own_lane(key, "Events", parts) if is_shared else parts
        return self._drawn[key]

    def _branch(self, question: str, ways: list[tuple[str, Parts]]) -> Parts:
        """Each way has its condition. Those on which nothing is seen are drawn as one."""
        seen = [(label, parts) for label, parts in ways if parts]
        if len(ways) == 1 or not seen:
            return ways[0][1] if seen else ()
        unseen = [label for label, parts in ways if not parts]
        if len(seen) == 1 and seen[0][1][1:] == () and isinstance(loop := seen[0][1][0], Loop):
            return (replace(loop, again=f"{seen[0][0]}: {loop.again}"),)
        bare: list[Parts] = [tuple(filter(None, unseen)) if len(unseen) == 1 else ()] if unseen else []
        asked = _label(question) or (f"{_title(seen[0][0])}?" if len(seen) == 1 else "Which way?")
        arms = ((label, *self._narrowed(parts, label, 60 + 5 * len(label))) for label, parts in seen)
        return (Branch(asked, (*arms, *bare)),)

    def _loop(self, body: Parts, again: str) -> Parts:
        if len(body) == 1 and isinstance(state := body[0], State):
            return self._branch("", [(again, (replace(state, repeats=True),)), ("", ())])
        return (Loop(self._narrowed(body, again, 50), f"{_title(again)}?", again),) if body else ()

    def _narrowed(self, parts: Parts, label: str, around: int) -> Parts:
        """What is inside a branch or a loop cannot be folded, so if it is too wide it has its own lane."""
        if LaneLayout(Lane("", "", parts)).width + around <= PAPER_WIDTH:
            return parts
        return self._own_lane(object(), _label(f"{self._drawing}: {label}"), parts)


def _mapped(parts: Parts, change: Callable[[State], State]) -> Parts:
    def mapped(part: Part) -> Part:
        match part:
            case State():
                return change(part)
            case Branch():
                return replace(part, arms=tuple(_mapped(arm, change) for arm in part.arms))
            case Loop():
                return replace(part, body=_mapped(part.body, change))
        return part

    return tuple(map(mapped, parts))


def _within(parts: Parts, scope: str | None) -> Parts:
    return (
        _mapped(parts, lambda state: replace(state, within=state.within or f"{scope}[")) if scope else parts
    )


def _numbered(parts: Parts, counts: Counter[str]) -> Parts:
    def numbered(state: State) -> State:
        counts[state.phase] += 1
        return replace(state, number=counts[state.phase])

    return _mapped(parts, numbered)
