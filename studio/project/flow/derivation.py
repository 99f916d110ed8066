"""A flow's vocabulary, worked out from its steps, its declarations and its parts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from studio.project.clips.stretches import Stretch
from studio.project.flow import common
from studio.project.flow.expression import durations_in
from studio.project.flow.files import DeclaredPhase, Fixture
from studio.project.flow.outline import Outline
from studio.project.flow.steps import (
    ActionStep,
    AnyStep,
    CallStep,
    ClipStep,
    MarkStep,
    PhaseStep,
    StepPath,
    Steps,
    WaitForStep,
    expressions_of,
    walk,
)
from studio.project.flow.vocabulary import CaptionSpec, DurationSpec, Need, PhaseSpec, PopupSpec, Vocabulary
from studio.project.names import is_name


@dataclass
class _Draft:
    declared: DeclaredPhase = field(default_factory=DeclaredPhase)
    about: str = ""
    durations: dict[str, DurationSpec] = field(default_factory=dict)
    marks: list[str] = field(default_factory=list)
    clips: list[str] = field(default_factory=list)
    stretches: set[Stretch] = field(default_factory=set)
    needs: dict[str, str] = field(default_factory=dict)
    waits: bool = False
    parts: set[str] = field(default_factory=set)

    def spec(self) -> PhaseSpec:
        own = {
            name: replace(self.durations.get(name, DurationSpec("")), about=each.about, fast=each.fast)
            for name, each in self.declared.durations.items()
        }
        return PhaseSpec(
            self.declared.about or self.about,
            own | {name: each for name, each in self.durations.items() if name not in own},
            tuple(dict.fromkeys((*self.declared.marks, *self.marks))),
            self.declared.awaits_result,
            self.waits,
            tuple(dict.fromkeys(self.clips)),
            next(iter(self.stretches)) if len(self.stretches) == 1 else "whole",
            self.declared.presents,
        )


def vocabulary_of(outline: Outline, settings: dict[str, object]) -> Vocabulary:
    """`settings` are the parts'."""
    files, steps = outline.files.values(), [step for _, step in outline.steps()]
    drafts = {name: _Draft(each) for file in files for name, each in file.phases.items()}
    for step in steps:
        if isinstance(step, PhaseStep):
            draft = drafts.setdefault(step.phase, _Draft())
            draft.about = draft.about or step.about
            for inner in steps_inside(outline, step.steps):
                _learn(draft, inner, outline)
    own = {name: each for name, each in drafts.items() if name not in common.BUILT_IN_PHASES}
    played: list[Fixture | ClipStep] = [
        *(fixture for file in files for fixture in file.scene),
        *(step for step in steps if isinstance(step, ClipStep)),
    ]
    actions = [*filter(None, map(outline.action_of, steps))]
    wants = [spec.wants(settings.get(name)) for name, spec in outline.parts.items()]
    needs, missing = dict(common.NEEDS), settings.keys() - outline.parts.keys()
    for name, draft in own.items():
        for layer, what in (draft.needs | draft.declared.needs).items():
            needs[layer] = Need(what, (*needs.get(layer, Need("", ())).phases, name))
    named_clips = (
        step.given.get(name)
        for step in steps
        if isinstance(step, ActionStep) and (action := outline.action_of(step))
        for name, each in action.arguments.items()
        if each.kind == "clip"
    )
    parts_clips = (*(clip for each in wants for clip in each.clips), *(c for a in actions for c in a.clips))
    parts_layers = tuple(dict.fromkeys((*common.LAYERS, *(layer for each in wants for layer in each.layers))))
    return Vocabulary(
        phases={
            **common.OPENING_PHASES,
            **{name: each.spec() for name, each in own.items()},
            **common.CLOSING_PHASES,
        },
        layers=tuple(dict.fromkeys((*parts_layers, *(each.on for each in played if each.on), *needs))),
        assets={key: kind for each in wants for key, kind in each.assets.items()},
        popups={
            name: PopupSpec(popup.title, popup.phases)
            for file in files
            for name, popup in file.popups.items()
            if own.keys() >= {*popup.phases}
        },
        needs=needs,
        clips=tuple(
            dict.fromkeys(
                (
                    *common.CLIPS,
                    *parts_clips,
                    *(each.clip for each in played),
                    *(name for name in named_clips if isinstance(name, str) and is_name(name)),
                )
            )
        ),
        captions={
            **{key: spec for each in actions for key, spec in each.captions.items()},
            **{key: CaptionSpec(n.about, n.mentions) for file in files for key, n in file.captions.items()},
        },
        essential_layers=parts_layers,
        lacking_a_part=tuple(name for name, each in own.items() if each.parts & missing),
        essential_clips=tuple(dict.fromkeys((*common.CLIPS, *parts_clips))),
    )


def steps_inside(outline: Outline, steps: Steps) -> Iterator[AnyStep]:
    """With those of the routines that they call, each routine once."""
    waiting, seen = [steps], set[StepPath]()
    while waiting:
        for _, step in walk(waiting.pop(0), ()):
            yield step
            for path, routine in outline.called_by(step, with_off=True) if isinstance(step, CallStep) else ():
                if path not in seen:
                    seen.add(path)
                    waiting.append(routine.steps)


def steps_of_phase(outline: Outline, name: str) -> Iterator[AnyStep]:
    """Wherever it is played."""
    for _, step in outline.steps():
        if isinstance(step, PhaseStep) and step.phase == name:
            yield from steps_inside(outline, step.steps)


def _learn(draft: _Draft, step: AnyStep, outline: Outline) -> None:
    if isinstance(step, ActionStep):
        draft.parts.add(step.part)
    if isinstance(step, ActionStep) and (action := outline.actions.get(step.do)):
        draft.marks += action.marks
        draft.needs |= action.needs
        for name, given in outline.arguments_of(step).items():
            if (argument := action.arguments.get(name)) and argument.duration and isinstance(given, str):
                for duration in durations_in(given):
                    draft.durations.setdefault(duration, argument.duration)
    elif isinstance(step, MarkStep):
        draft.marks.append(step.mark)
    elif isinstance(step, ClipStep):
        draft.clips.append(step.clip)
        draft.stretches.add(step.stretch)
    elif isinstance(step, WaitForStep):
        draft.waits = True
        if step.wait_for == "press":
            draft.durations.setdefault(common.PAUSE, common.THINKING)
    for _, text in expressions_of(step):
        for duration in durations_in(text):
            draft.durations.setdefault(duration, DurationSpec(step.about))
