"""The card game's phases. A card's flight depends on where it lands, so blank cards are dealt and timed."""

from studio.flow.cards.dealing import deal_board, deal_hole
from studio.flow.lengths.length import Case, Length
from studio.rounds.cards import HAND_COUNTS, Stage, TableState
from studio.timeline.director import Director

_BOARDS: dict[Stage, tuple[int, int]] = {"flop": (0, 3), "turn": (3, 4), "river": (4, 5)}


def card_lengths(show: Director) -> dict[str, Length]:
    holes = []
    for count in HAND_COUNTS:
        start, table = show.now, TableState.model_construct(hands=("2s2h",) * count, balance=0)
        deal_hole(show, table, table)
        holes.append(Case(show.now - start, f"for {count} hands"))
    lengths = {"hole": Length(tuple(holes), moving_marks=("card_land",))}
    for stage, counts in _BOARDS.items():
        start = show.now
        deal_board(
            show, *(TableState.model_construct(stage=stage, board=("2s",) * n, balance=0) for n in counts)
        )
        lengths[stage] = Length((Case(show.now - start),))
    standing = show.duration("show_ms", "win")
    return lengths | {"win": Length((Case(standing),), min(show.duration("leave_ms", "win"), standing))}
