"""The card game's flow, from the splash to the next Deal."""

from typing import NoReturn

from studio.flow.cards.dealing import deal_board, deal_hole
from studio.flow.cards.table import draw_table
from studio.flow.cards.win import present_win
from studio.flow.opening import open_game
from studio.rounds.cards import TableState
from studio.timeline.director import Director
from studio.timeline.log import Press


def play_cards(show: Director) -> NoReturn:
    if opening := show.take.opening:
        table, deal = show.resume(opening, TableState)
    else:
        table = open_game(show, TableState)
        deal = _ready(show, table)
    while True:
        with show.round(table):
            table = _play_round(show, table, deal)
            deal = _ready(show, table)


def _ready(show: Director, table: TableState) -> Press:
    with show.phase("ready"):
        return show.await_press(draw_table(show, table, mode="open"), show.duration("pause_ms"))


def _play_round(show: Director, last_round: TableState, deal: Press) -> TableState:
    show.set_tier(None)
    table = _answer(show, last_round, deal)
    deal_hole(show, last_round, table)
    while table.takes_bets:
        before, advance = _betting(show, table)
        table = _answer(show, before, advance)
        if not table.takes_bets:
            bet = sum(each.stake for each in table.bets)
            show.set_tier("small" if table.win else "none", amount=table.win, bet=bet)
        deal_board(show, before, table)
    if table.win:
        present_win(show, table)
    else:
        with show.phase("settle"):
            show.play(show.duration("show_ms"), draw_table(show, table))
    return table


def _answer(show: Director, shown: TableState, press: Press) -> TableState:
    with show.phase("waiting"):
        return show.await_answer(press.token, TableState, draw_table(show, shown, mode="waiting"))


def _betting(show: Director, table: TableState) -> tuple[TableState, Press]:
    """Take bets until the player asks for the next stage."""
    with show.phase("betting", table.stage, stage=table.stage or ""):
        while True:
            press = show.await_press(draw_table(show, table, mode="open"), show.duration("pause_ms"))
            if press.request.action != "bet":
                return table, press
            table = show.await_answer(press.token, TableState, draw_table(show, table, mode="waiting"))
            show.mark("bet", 0)
