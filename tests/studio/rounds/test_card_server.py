from fractions import Fraction

import pytest

from studio.base.errors import InputError
from studio.rounds.cards import STAGES, CardRound
from studio.rounds.requests import Request
from studio.rounds.server.card_dealer import deal_round
from studio.rounds.server.card_table import CardServer


def dealt_server(odds, winners):
    statuses = [{"description": "", "odds": each} for each in odds]
    deal = CardRound(
        id="1",
        hands=["AsAh", "KsKh", "2c7d"],
        board=["3s", "8h", "9d", "Jc", "4c"],
        stages=dict.fromkeys(STAGES, statuses),
        winners=winners,
    )
    server = CardServer(iter([deal]), 1000)
    server.handle(Request(action="wager"))
    return server


@pytest.mark.parametrize(
    ("stake", "odds", "paid"), [(100, 310, 310), (5, 110, 6), (25, 102, 26), (15, 410, 62)]
)
def test_a_winning_bet_pays_stake_times_odds_rounded_half_up(stake, odds, paid):
    server = dealt_server([odds, 200, 900], winners=[0, 1])
    for hand in range(3):
        server.handle(Request(action="bet", hand=hand, stake=stake))
    tables = [server.handle(Request(action="advance")) for _ in range(3)]
    assert [(table.winners, table.win) for table in tables] == [((), 0), ((), 0), ((0, 1), paid + 2 * stake)]
    assert tables[-1].balance == 1000 - 3 * stake + paid + 2 * stake


@pytest.mark.parametrize(
    ("hand", "stake", "cause"), [(2, 100, "no bet is offered"), (3, 100, "no hand 4"), (0, 1001, "balance")]
)
def test_a_forbidden_bet_changes_nothing(hand, stake, cause):
    server = dealt_server([150, 300, 0], winners=[0])
    before = server.state
    with pytest.raises(InputError, match=cause):
        server.handle(Request(action="bet", hand=hand, stake=stake))
    assert server.state == before


@pytest.mark.parametrize("round_id", ["a", "b", "c"])
def test_dealt_rounds_repeat_and_their_odds_are_close_to_fair(round_id):
    deal = deal_round(round_id)
    assert deal == deal_round(round_id)
    assert all(status.odds == 0 for status in deal.stages["river"])
    assert 1 <= sum(Fraction(100, status.odds) for status in deal.stages["hole"] if status.odds) < 1.6
