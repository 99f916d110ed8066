"""The card game's vocabulary."""

from studio.project.games import common
from studio.project.games.vocabulary import CaptionSpec, DurationSpec, Need, PhaseSpec, PopupSpec, Vocabulary
from studio.rounds.cards import HAND_COUNTS


def seat_layer(hand: int, hand_count: int) -> str:
    return f"seat_{hand + 1}_of_{hand_count}"


_FLIGHT = {
    "stagger_ms": DurationSpec("Between one card's launch and the next.", fast=True),
    "slide_ms": DurationSpec("A card slides out of the shoe.", fast=True),
    "flight_ms_per_1000px": DurationSpec("A card's flight, for each 1,000 px of its way.", fast=True),
    "rest_ms": DurationSpec("A pause once the cards lie still.", fast=True),
}
_FLIP = {
    "flip_ms": DurationSpec("A board card turns over.", fast=True),
    "flip_stagger_ms": DurationSpec("Between one card's flip and the next.", fast=True),
}
_ONE_CARD = {name: spec for name, spec in (_FLIGHT | _FLIP).items() if "stagger" not in name}
_BOARD_MARKS = ("card_launch", "card_flip")

CARDS = Vocabulary(
    phases={
        **common.OPENING_PHASES,
        "waiting": PhaseSpec("The server has yet to answer.", awaits_result=True, waits=True),
        "hole": PhaseSpec("Hole cards fly from the shoe.", _FLIGHT, ("card_launch", "card_land")),
        "betting": PhaseSpec(
            "The player may bet on any hand that has odds.",
            {"pause_ms": DurationSpec("How long a scenario thinks before each press.", fast=True)},
            ("bet",),
            waits=True,
        ),
        "flop": PhaseSpec("Three board cards are dealt and turned.", _FLIGHT | _FLIP, _BOARD_MARKS),
        "turn": PhaseSpec("The fourth board card.", _ONE_CARD, _BOARD_MARKS),
        "river": PhaseSpec("The last board card decides the hands.", _ONE_CARD, _BOARD_MARKS),
        "settle": PhaseSpec(
            "No bet has won, and the round ends in silence.",
            {"show_ms": DurationSpec("How long the result shows.")},
        ),
        "win": PhaseSpec(
            "The win plate shows the payout.",
            {
                "show_ms": DurationSpec("How long the plate stays, coming and going included."),
                "enter_ms": DurationSpec("The plate pops in."),
                "leave_ms": DurationSpec("The plate fades away."),
            },
            clips=("win",),
        ),
        **common.RECOVERY_PHASE,
    },
    layers=(
        *common.LAYERS,
        *(seat_layer(hand, count) for count in HAND_COUNTS for hand in range(count)),
        *("board", "flying_cards", "shoe", "prompt"),
        *("win_dim", "win_rays", "win_plate", "win_title", "win_amount"),
    ),
    assets={
        **common.ASSETS,
        **dict.fromkeys(("cards", "card_slot", "shoe", "plaque", "chip", "win_rays", "win_plate"), "picture"),
    },
    clips=(*common.CLIPS, "card_slot", "shoe", "plaque", "prompt", "waiting", "win"),
    captions={
        "press_deal": CaptionSpec("The prompt between rounds."),
        "bet_or_deal": CaptionSpec("The prompt while a hand has odds."),
        "no_more_bets": CaptionSpec("The prompt when no hand has."),
        "odds": CaptionSpec("On the plaque of a hand that takes bets.", ("odds",)),
        "no_bet": CaptionSpec("On the plaque of a hand that takes none."),
        "winner": CaptionSpec("On the plaque of the hand that has won."),
        "tie": CaptionSpec("The same, where several have."),
        "lost": CaptionSpec("On the plaques of the others."),
    },
    popups={"win": PopupSpec("Win plate", ("win",))},
    popup_layers={f"win_{part}": part for part in ("plate", "title", "amount")},
    needs={
        **common.NEEDS,
        **{
            seat_layer(hand, count): Need("hand", ("hole", "betting"))
            for count in HAND_COUNTS
            for hand in range(count)
        },
        "board": Need("board cards", ("flop", "turn", "river")),
        "flying_cards": Need("cards in flight", ("hole", "flop", "turn", "river")),
    },
)
