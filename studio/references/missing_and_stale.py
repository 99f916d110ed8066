"""Every player-visible state beside its references, and the captures that would fill the gaps."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from studio.base.errors import InputError
from studio.play.played_scenarios import showing_of
from studio.project.branches import phases_for_a_market
from studio.project.flow.common import PLACEHOLDER
from studio.project.project import Project
from studio.references.capturing import Plan, plan_capture
from studio.references.record import Recipe, Reference
from studio.references.replay import Replay, Span
from studio.references.staleness import Judge


class State(NamedTuple):
    name: str
    references: list[Reference]
    scenario: str | None
    """One that shows it."""
    exempt: bool
    """Its block says that it is out of scope, or uses another state's treatment."""

    @property
    def is_missing(self) -> bool:
        return not self.exempt and not any(reference.versions for reference in self.references)


class Gap(NamedTuple):
    state: str
    reference: Reference | None
    """The one to capture again, or None where the state has no capture."""


def board(project: Project, references: Sequence[Reference]) -> list[State]:
    """In the flow's order, and then whatever else has a reference."""
    unused = {PLACEHOLDER, *phases_for_a_market(project)}
    designed = (name for name in project.vocabulary.phases if name not in unused)
    names = dict.fromkeys([*designed, *(reference.state for reference in references)])
    return [
        State(
            name,
            [reference for reference in references if reference.state == name],
            showing.scenario if (showing := showing_of(project, name)) else None,
            (block := project.animations.of(name)).out_of_scope or bool(block.uses_standard),
        )
        for name in names
    ]


def gaps(judge: Judge, references: Sequence[Reference]) -> Iterator[Gap]:
    """All that is missing or stale, and that a scenario can show. A capture whose file is gone is missing."""
    for state in board(judge.project, references):
        if state.is_missing and state.scenario:
            yield Gap(state.name, None)
        for reference in state.references:
            current = reference.current
            gone = current and current.captured and not (judge.root / current.link).exists()
            if gone or judge.is_stale(current):
                yield Gap(state.name, reference)


def recipe_for(project: Project, state: str) -> Recipe:
    """The state's first playing in the shortest scenario that shows it."""
    if (showing := showing_of(project, state)) is None:
        raise InputError(f"no scenario shows {state}")
    replay = Replay.of(project, showing.timeline.take, showing.scenario)
    return Recipe(replay=replay, span=Span.of_phase(showing.phase.path))


def plan_gap(judge: Judge, gap: Gap) -> Plan:
    """Plan each just before its turn. A reference whose round has lost its phase moves to one that has it."""
    root, reference = judge.root, gap.reference
    if reference is None or (captured := reference.version().captured) is None:
        return plan_capture(root, judge.project, recipe_for(judge.project, gap.state))
    with suppress(InputError):
        return plan_capture(root, judge.with_its_round(captured), captured.recipe, ref_id=reference.id)
    other, own = recipe_for(judge.project, gap.state), captured.recipe.replay.take
    take = own.model_copy(update={"log": other.replay.take.log, "open": False})
    moved = {"replay": other.replay.model_copy(update={"take": take}), "span": other.span}
    return plan_capture(root, judge.project, captured.recipe.model_copy(update=moved), ref_id=reference.id)
