"""The scenarios exist, show what their names say, and agree with the modules that are on."""

from collections.abc import Callable
from typing import NamedTuple

from studio.base.errors import InputError
from studio.checks.finding import Fix, Moment
from studio.checks.rule import FLOW, Findings, fault, rule
from studio.play.played_scenarios import scenario_timelines, showing_of
from studio.play.scripts import scripted_log
from studio.project.branches import active_phases
from studio.project.edits import ABSENT
from studio.project.media import Media
from studio.project.project import Project
from studio.project.scenario import Scenario
from studio.project.settings import Template
from studio.rounds.summary import TRAIT_NAMES, Trait, summarise
from studio.timeline.timeline import Timeline


class _Module(NamedTuple):
    trait: Trait
    phase: str
    """One that it always plays."""


_MODULES = {
    "hold_and_win": _Module(Trait.HOLD_AND_WIN, "hold_outro"),
    "expanding_wild": _Module(Trait.EXPANDING_WILD, "wild_expand"),
    "cascade": _Module(Trait.CASCADE, "cascade_remove"),
}
_SWITCHES = {"free_spins": _Module(Trait.FREE_SPINS, "bonus_outro"), **_MODULES}


class _Promise(NamedTuple):
    """What a scenario's name says."""

    shows: str
    kept: Callable[[Scenario, Timeline], bool]
    branch: str
    """It holds only in a game that has this phase."""
    required: bool = True


def _plays(timeline: Timeline, *names: str) -> bool:
    return any(phase.name in names for phase in timeline.phases)


def _of_phase(shows: str, phase: str, required: bool = True) -> _Promise:
    return _Promise(shows, lambda _, timeline: _plays(timeline, phase), phase, required)


def _loses(scenario: Scenario, _: Timeline) -> bool:
    summary = summarise(scenario.round)
    return not (summary.payout or summary.traits & (Trait.FREE_SPINS | Trait.HOLD_AND_WIN))


_PROMISES: dict[Template, dict[str, _Promise]] = {
    "cards": {
        "win": _of_phase("a winning bet", "win"),
        "no-win": _Promise("a round without a win", lambda _, played: not _plays(played, "win"), "settle"),
        "tie": _Promise("a tie", lambda it, _: bool(summarise(it.round).traits & Trait.TIE), "river"),
    },
    "slot": {
        "no-win": _Promise("a round without a win or a feature", _loses, "no_win"),
        "line-win": _Promise(
            "a win below the big-win tiers",
            lambda _, played: _plays(played, "line_win") and not _plays(played, "big_win", "big_win_hold"),
            "line_win",
        ),
        "multi-line": _Promise(
            "several wins at once",
            lambda _, played: any(int(phase.details.get("wins", 0)) > 1 for phase in played.phases),
            "line_win",
        ),
        "big-win": _of_phase("a big win", "big_win"),
        "bonus-trigger": _of_phase("the bonus being triggered", "bonus_trigger"),
        "bonus-close": _of_phase("the end of the bonus", "bonus_outro"),
        "anticipation-miss": _of_phase("an anticipation that misses", "anticipation_miss", required=False),
        "retrigger": _of_phase("a retrigger", "retrigger", required=False),
        **{
            name.replace("_", "-"): _of_phase(f"the {TRAIT_NAMES[trait]} module", phase, required=False)
            for name, (trait, phase) in _MODULES.items()
        },
    },
}


def modules_on(project: Project) -> dict[str, str]:
    """Each one's title, by its setting."""
    return {name: TRAIT_NAMES[each.trait] for name, each in _MODULES.items() if project.has_on(name)}


def _promises(project: Project) -> dict[str, _Promise]:
    active = active_phases(project)
    return {
        name: each for name, each in _PROMISES[project.settings.template].items() if each.branch in active
    }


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


@rule("scenario-missing", "scenarios are missing", FLOW, "scenarios")
def missing(project: Project, _: Media) -> Findings:
    for name, promise in _promises(project).items():
        if promise.required and name not in project.scenarios:
            yield fault(("scenarios", name), f"There is no scenario {name}, to show {promise.shows}.")


@rule("scenario-misnamed", "scenarios do not show what their names say", FLOW, "scenarios")
def misnamed(project: Project, _: Media) -> Findings:
    played = scenario_timelines(project)
    for name, promise in _promises(project).items():
        if name in played and not promise.kept(project.scenarios[name], played[name]):
            message = f"The scenario {name} does not show {promise.shows}."
            yield fault(("scenarios", name), message, moment=Moment(name, played[name].wagers[0]))


@rule("module-unshown", "modules are on, and no scenario shows them", FLOW, "modules")
def unshown(project: Project, _: Media) -> Findings:
    for name, title in modules_on(project).items():
        if not showing_of(project, _MODULES[name].phase):
            path = ("modules", name, "on")
            yield fault(
                path, f"{title} is on, and no scenario shows it.", Fix("Switch it off", {path: False})
            )


@rule("module-off", "scenarios use something that is switched off", FLOW, "modules")
def switched_off(project: Project, _: Media) -> Findings:
    for name, scenario in project.scenarios.items():
        traits = summarise(scenario.round).traits
        for setting, module in _SWITCHES.items():
            if traits & module.trait and setting in project.modules and not project.has_on(setting):
                path = ("modules", setting, "on")
                yield fault(
                    path,
                    f"The scenario {name} uses {TRAIT_NAMES[module.trait]}, which is switched off.",
                    Fix("Switch it on", {path: True}),
                    Fix("Remove the scenario", {("scenarios", name): ABSENT}),
                )
