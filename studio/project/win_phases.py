"""Which of a flow's phases present a win, worked out from its steps unless a phase declares it."""

import ast
from collections.abc import Iterator

from studio.project.branches import reachable_steps
from studio.project.flow.common import MARKET_WAIT, OPENING_PHASES, PAUSE
from studio.project.flow.derivation import steps_inside
from studio.project.flow.facts import Facts
from studio.project.flow.parts.reels import SHOW_WINS
from studio.project.flow.steps import ActionStep, ClipStep, PhaseStep, SetStep, WaitForStep
from studio.project.flow.vocabulary import PhaseSpec
from studio.project.project import Project

_WINNINGS = ("payout", "pays", "win", "wins", "won")
"""The names of values and fields that are nothing in a round that pays nothing."""
_STAKES = ("bet", "stake", "cost")


class _NothingWon(Facts):
    def may_decide(self, condition: str) -> bool:
        return True

    def verdict_on(self, node: ast.expr) -> bool | None:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Gt) and _is_winnings(node.left):
            return False
        return False if _is_winnings(node) else super().verdict_on(node)


def _is_winnings(node: ast.expr) -> bool:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in _WINNINGS
        case ast.Call(func=ast.Name(id=name)):
            return name == "is_big"
    return False


def win_phases(project: Project) -> frozenset[str]:
    """Those that play only if something is won, or that show win lines or an amount won."""
    basis = project.outline, project.clips, project.settings
    return project.flow.derived("win phases", basis, lambda: frozenset(_win_phases(project)))


def _win_phases(project: Project) -> Iterator[str]:
    def phases(facts: Facts) -> list[PhaseStep]:
        return [step for _, step in reachable_steps(project, facts) if isinstance(step, PhaseStep)]

    without_a_win = {step.phase for step in phases(_NothingWon(project.facts()))}
    for step in phases(Facts(project.facts())):
        declared = project.vocabulary.phases[step.phase].presents
        if declared == "a_win" or (
            declared == "auto" and (step.phase not in without_a_win or _pays(project, step))
        ):
            yield step.phase


def _pays(project: Project, phase: PhaseStep) -> bool:
    raises_the_meter, waits = False, False
    for step in steps_inside(project.outline, phase.steps):
        if isinstance(step, ClipStep) and (clip := project.clips.get(step.clip)):
            if any(each.type == "money" and name not in _STAKES for name, each in clip.parameters.items()):
                return True
        elif isinstance(step, ActionStep) and step.do == SHOW_WINS:
            return True
        raises_the_meter |= isinstance(step, SetStep) and "win_meter" in step.set
        waits |= isinstance(step, WaitForStep)
    return raises_the_meter and not waits


def skip_is_barred(project: Project, phase: str, in_feature: bool) -> bool:
    """By the project's market."""
    is_slam_stop = project.settings.bars_slam_stop and not in_feature and phase in slam_stop_phases(project)
    return is_slam_stop or phase == MARKET_WAIT


def slam_stop_phases(project: Project) -> frozenset[str]:
    """Those in which a skip would bring the paid game's result sooner, outside a feature."""
    basis = project.outline, project.clips, project.settings
    return project.flow.derived("slam stop phases", basis, _slam_stop_phases, project)


def _slam_stop_phases(project: Project) -> frozenset[str]:
    wins = win_phases(project)
    return frozenset(
        name
        for name, spec in project.vocabulary.phases.items()
        if not (name in wins or name in OPENING_PHASES or spec.presents == "a_free_feature")
        and not waits_for_the_player(spec)
    )


def waits_for_the_player(spec: PhaseSpec) -> bool:
    return spec.waits and PAUSE in spec.durations
