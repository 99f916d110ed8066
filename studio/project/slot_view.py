"""The sample slot's switches, as its flow and modules hold them."""

from typing import NamedTuple

from studio.project.flow.parts.reels import Anticipation
from studio.project.project import Project
from studio.project.symbols import State
from studio.project.win_tiers import BigWin


class SlotRules(NamedTuple):
    bonus: bool
    order: str
    hold_and_win: bool
    expanding_wild: bool
    cascade: bool
    anticipation: Anticipation
    big_win: BigWin


def slot_rules(project: Project) -> SlotRules | None:
    if not (reels := project.reels):
        return None
    order = project.outline.constants["switch"].get("order", "win_first")
    hold, wild, cascade = map(project.has_on, ("hold_and_win", "expanding_wild", "cascade"))
    return SlotRules(
        project.has_on("free_spins"), order, hold, wild, cascade, reels.anticipation, project.settings.big_win
    )


def resolves(project: Project, state: State) -> list[str]:
    return project.symbols.clips_for(state, project.clips)
