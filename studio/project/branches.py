"""The phases and popups that a game has, once the branches and modules that it has off are left out."""

from studio.project.games.vocabulary import PopupSpec
from studio.project.project import Project
from studio.project.slot_rules import SlotRules
from studio.project.symbols import State


def active_phases(project: Project) -> list[str]:
    """In the order of the flow."""
    off = _switched_off(project, project.settings.slot) if project.settings.slot else set()
    return [name for name in project.vocabulary.phases if name not in off]


def active_popups(project: Project) -> dict[str, PopupSpec]:
    active = active_phases(project)
    return {name: spec for name, spec in project.vocabulary.popups.items() if spec.phases[0] in active}


def resolves(project: Project, state: State) -> list[str]:
    """The clips of an anticipation's `hit` or `miss`. With none, its phase is left out."""
    return project.symbols.clips_for(state, project.clips)


def _switched_off(project: Project, rules: SlotRules) -> set[str]:
    anticipates = rules.bonus and rules.anticipation.enabled
    branches = {
        "anticipation": anticipates,
        "anticipation_win": anticipates and bool(resolves(project, "hit")),
        "anticipation_miss": anticipates and bool(resolves(project, "miss")),
        "big_win_handover big_win big_win_hold": rules.big_win.plays,
        "bonus_trigger bonus_intro free_spin_rest retrigger bonus_outro": rules.bonus,
        "wild_reveal wild_expand": rules.expanding_wild,
        "cascade_remove cascade_collapse cascade_refill modifier": rules.cascade,
        "hold_trigger hold_intro respin hold_lock hold_collect hold_count": rules.hold_and_win,
        "jackpot hold_outro": rules.hold_and_win,
    }
    return {phase for phases, on in branches.items() if not on for phase in phases.split()}
