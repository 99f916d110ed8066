"""The Game menu's commands. They follow the open project's game."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from studio.flow.hud import BET_ON, PLAY, STAKE_DOWN, STAKE_UP
from studio.rounds.cards import HAND_COUNTS
from ui.commands import Command
from ui.game.forcing import force_round, play_word
from ui.playback.programme import Programme
from ui.stage.game_controls import press
from ui.workbench import Workbench

_PLAY_TITLES = {"Deal": "&Deal", "Spin": "S&pin", "Play": "&Play"}


def hand_commands(bench: Workbench) -> Sequence[Command]:
    programme = bench.programme

    def is_cards() -> bool:
        return bench.document.project.settings.bets_in_stages

    def control(name: str, title: str, button: str, keys: str) -> Command:
        return Command(
            name,
            title,
            partial(press, bench, button),
            keys,
            enabled=lambda: programme.by_hand,
            visible=is_cards if button.startswith(BET_ON) else None,
            retitled=(lambda: _PLAY_TITLES[play_word(bench.document.project)]) if button == PLAY else None,
        )

    return [
        control("deal", "&Deal", PLAY, "D"),
        *(
            control(f"bet_{hand + 1}", f"Bet on Hand &{hand + 1}", f"{BET_ON}{hand}", str(hand + 1))
            for hand in range(max(HAND_COUNTS))
        ),
        control("stake_up", "Raise the Stake", STAKE_UP, "]"),
        control("stake_down", "Lower the Stake", STAKE_DOWN, "["),
    ]


def forcing_commands(window: QWidget, bench: Workbench) -> Sequence[Command]:
    programme = bench.programme
    return [
        Command(
            "force",
            "F&orce the Next Round…",
            partial(force_round, window, bench),
            "Shift+D",
            "mdi6.bullseye-arrow",
            checked=lambda: programme.forced is not None,
        ),
        Command(
            "unforce",
            "Cancel the Forced Round",
            partial(programme.force, None),
            enabled=lambda: programme.forced is not None,
        ),
    ]


def fault_commands(programme: Programme) -> Sequence[Command]:
    return [
        Command("drop", "Drop the Connection No&w", programme.drop, "C", "mdi6.lan-disconnect"),
        Command(
            "drop_next",
            "Drop It Before the Ne&xt Answer",
            programme.drop_next,
            "Shift+C",
            "mdi6.lan-pending",
            about="Drop the connection after the next request, before its answer",
            checked=lambda: programme.hand is not None and programme.hand.drops_next,
        ),
        Command(
            "answer_twice",
            "Answer &Twice",
            lambda: programme.set_answers_twice(not programme.faults.answers_twice),
            icon="mdi6.reply-all-outline",
            about="The server sends each answer again, late",
            checked=lambda: programme.faults.answers_twice,
        ),
    ]
