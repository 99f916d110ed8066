"""Who makes up the next round of play by hand, when none is forced."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from studio.base.errors import InputError
from studio.project.flow.parts.reels import Anticipation
from studio.project.project import Project
from studio.project.scenario import Round
from studio.rounds.restaking import at_stake
from studio.rounds.server.card_dealer import deal_round
from studio.rounds.server.slot.maths import spin_round
from studio.rounds.server.slot.paytable import REELS, ROWS
from studio.rounds.server.slot.plans import Game
from studio.rounds.server.slot_machine import idle_board
from studio.rounds.slot import SlotRound, shape_of

if TYPE_CHECKING:
    from studio.play.round_pool import RoundPool

_SAMPLE_SHAPE = (ROWS,) * REELS


def game_of(project: Project) -> Game:
    anticipation = project.reels.anticipation if project.reels else Anticipation()
    eligible = anticipation.eligible_reels
    return Game(
        project.has_on("free_spins"),
        project.has_on("hold_and_win"),
        project.has_on("expanding_wild"),
        project.has_on("cascade"),
        anticipation.required,
        anticipation.required_in_free_spins,
        tuple(reel for reel in range(REELS) if not eligible or reel + 1 in eligible),
    )


class Dealer:
    """It deals the project's own rounds if it has any; else a sample's maths, if it fits; else the scenarios.

    `project` is asked again for each round, so a module that is switched off stops coming at once.
    """

    def __init__(self, project: Callable[[], Project], pool: "RoundPool | None" = None) -> None:
        self.project, self.pool = project, pool
        self.mode: str | None = None
        """One of the pool's. None for its first."""

    @property
    def invents(self) -> bool:
        """Whether the sample's maths makes the rounds."""
        project = self.project()
        if self.pool or project.settings.bets_in_stages:
            return not self.pool
        is_sample = project.settings.template == "slot" and project.reels is not None
        return is_sample and not _has_left_the_sample_grid(project)

    def deal(self, seed: str, stake: int) -> Round:
        project = self.project()
        if self.pool:
            return self.pool.deal(seed, stake, self.mode)
        if project.settings.bets_in_stages:
            return deal_round(seed)
        if self.invents:
            return spin_round(seed, game_of(project), stake)
        outgrown = _SAMPLE_SHAPE if _has_left_the_sample_grid(project) else None
        if not (rounds := [each for each in _rounds(project) if _shape(each) != outgrown]):
            raise InputError(
                "no scenario has a round of this game to deal; open your rounds, and save some as scenarios"
            )
        return at_stake(random.Random(seed).choice(rounds), stake)


def _rounds(project: Project) -> list[SlotRound]:
    return [each.round for each in project.scenarios.values() if isinstance(each.round, SlotRound)]


def _shape(result: SlotRound) -> tuple[int, ...]:
    return shape_of(idle_board(result) or ())


def _has_left_the_sample_grid(project: Project) -> bool:
    """By its settings, or by a scenario."""
    if (reels := project.reels) is None:
        return False
    is_set = reels.grid.reels not in (0, REELS) or reels.grid.rows not in (0, ROWS)
    return is_set or any(_shape(each) not in (_SAMPLE_SHAPE, ()) for each in _rounds(project))
