"""The scenarios exist, show what their names say, and agree with the modules that are on."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from studio.base.errors import InputError
from studio.checks.finding import Fix, Moment, listed
from studio.checks.rule import FLOW, Findings, fault, rule
from studio.play.played_scenarios import scenario_timelines, showings
from studio.play.scripts import scripted_log
from studio.project.branches import active_phases, modules_on, phases_doing
from studio.project.edits import ABSENT
from studio.project.flow.common import BUILT_IN_PHASES
from studio.project.flow.parts.reels import SHOW_WINS
from studio.project.flow.steps import PhaseStep
from studio.project.media import Media
from studio.project.project import Project
from studio.project.scenario import Scenario
from studio.project.win_tiers import BELOW_BIG_WIN
from studio.rounds.slot import SlotRound, spins_of
from studio.rounds.summary import Trait, summarise
from studio.timeline.log import Answer, payout_of
from studio.timeline.timeline import Timeline


class _Result(NamedTuple):
    """What a scenario of some name is expected to show."""

    shows: str
    is_in: Callable[[Scenario, Timeline], bool]


def _pays(_: Scenario, played: Timeline) -> bool:
    return bool(payout_of([each.state for each in played.take.log if isinstance(each, Answer)][-1]))


def _loses(scenario: Scenario, played: Timeline) -> bool:
    has_features = isinstance(scenario.round, SlotRound) and scenario.round.features
    return not (_pays(scenario, played) or has_features)


def _wins_a_little(scenario: Scenario, played: Timeline) -> bool:
    is_big = any(phase.tier not in (None, *BELOW_BIG_WIN) for phase in played.phases)
    return _pays(scenario, played) and not (is_big and played.project.settings.big_win.plays)


def _wins_several(scenario: Scenario, _: Timeline) -> bool:
    spins = spins_of(scenario.round) if isinstance(scenario.round, SlotRound) else ()
    return any(len(step.wins) > 1 for spin in spins for step in spin.steps)


def _with_trait(shows: str, trait: Trait) -> _Result:
    return _Result(shows, lambda scenario, _: bool(summarise(scenario.round).traits & trait))


def _with_phases(shows: str, names: set[str]) -> _Result:
    return _Result(shows, lambda _, played: any(phase.name in names for phase in played.phases))


def _main_results(project: Project) -> dict[str, _Result]:
    """Those that no one phase stands for, by the name that such a scenario usually has."""
    if project.settings.bets_in_stages:
        return {"tie": _with_trait("a tie", Trait.TIE)}
    if not phases_doing(project, SHOW_WINS):
        return {}
    return {
        "line-win": _Result("a win below the big-win tiers", _wins_a_little),
        "multi-line": _Result("several wins at once", _wins_several),
    }


def _promises(project: Project) -> dict[str, _Result]:
    """A scenario that is named after a phase or a module should play it."""
    named = {name: _with_phases(f"the phase {name}", {name}) for name in active_phases(project)}
    for name, title in modules_on(project).items():
        if phases := _own_phases(project, name):
            named[name] = _with_phases(title, phases)
    promises = {name.replace("_", "-"): each for name, each in named.items() if name not in BUILT_IN_PHASES}
    promises |= {
        "win": _Result("a round that pays", _pays),
        "no-win": _Result("a round without a win", _loses),
    }
    if project.reels and project.has_on("free_spins"):
        promises["bonus-close"] = _with_trait("the end of the bonus", Trait.FREE_SPINS)
    return promises | _main_results(project)


def _own_phases(project: Project, module: str) -> set[str]:
    """Those that nothing else plays."""
    own, others = set[str](), set[str]()
    for path, step in project.outline.steps():
        if isinstance(step, PhaseStep):
            (own if path[:2] == ("modules", module) else others).add(step.phase)
    return own - others


@rule("scenario-refused", "scenarios are refused by the server", ("settings", "scenarios"), "scenarios")
def refused(project: Project, _: Media) -> Findings:
    for name, scenario in project.scenarios.items():
        refusals: list[InputError] = []
        try:
            scripted_log(project, scenario, 0, refusals.append)
        except InputError as error:
            refusals.append(error)
        for refusal in refusals:
            yield fault(("scenarios", name), f"The server refuses part of {name}: {refusal.cause}.")


@rule("scenario-missing", "results have no scenario", FLOW, "scenarios")
def missing(project: Project, _: Media) -> Findings:
    """Whatever the scenarios are called. A module's phases are left to the module's own rule."""
    played, shown = scenario_timelines(project), showings(project)
    for name, result in _main_results(project).items():
        if not any(result.is_in(project.scenarios[each], played[each]) for each in played):
            yield fault(("scenarios", name), f"No scenario shows {result.shows}.", severity="note")
    own = (_own_phases(project, name) for name in modules_on(project))
    excused = {*BUILT_IN_PHASES, *shown, *(name for each in own if each.isdisjoint(shown) for name in each)}
    if unplayed := [name for name in active_phases(project) if name not in excused]:
        yield fault(("scenarios",), f"No scenario plays {listed(unplayed)}.", severity="note")


@rule("scenario-misnamed", "scenarios do not show what their names say", FLOW, "scenarios")
def misnamed(project: Project, _: Media) -> Findings:
    played = scenario_timelines(project)
    for name, promise in _promises(project).items():
        if name in played and not promise.is_in(project.scenarios[name], played[name]):
            message = f"The scenario {name} does not show {promise.shows}."
            yield fault(("scenarios", name), message, moment=Moment(name, played[name].wagers[0]))


@rule("module-unshown", "modules are on, and no scenario shows them", FLOW, "modules")
def unshown(project: Project, _: Media) -> Findings:
    for name, title in modules_on(project).items():
        if (phases := _own_phases(project, name)) and phases.isdisjoint(showings(project)):
            path = ("modules", name, "on")
            yield fault(
                path, f"{title} is on, and no scenario shows it.", Fix("Switch it off", {path: False})
            )


@rule("module-off", "scenarios use something that is switched off", FLOW, "modules")
def switched_off(project: Project, _: Media) -> Findings:
    """A scenario uses a module if, with every module on, it would play one of that module's phases."""
    if not (off := {name: each for name, each in project.outline.modules.items() if not each.on}):
        return
    on = {name: each.model_copy(update={"on": True}) for name, each in off.items()}
    whole = replace(project, flow=project.flow.model_copy(), modules={**project.modules, **on})
    own = {name: _own_phases(project, name) for name in off}
    for scenario, timeline in scenario_timelines(whole).items():
        for name, module in off.items():
            if any(phase.name in own[name] for phase in timeline.phases):
                path = ("modules", name, "on")
                yield fault(
                    path,
                    f"The scenario {scenario} uses {module.title or name}, which is switched off.",
                    Fix("Switch it on", {path: True}),
                    Fix("Remove the scenario", {("scenarios", scenario): ABSENT}),
                )
