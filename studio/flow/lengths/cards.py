"""The card game's phases. A card's flight depends on where it lands, so blank cards are dealt and timed."""

from collections import Counter
from functools import partial

from studio.flow.cards.flight import Flight
from studio.flow.cards.part import Cards
from studio.flow.lengths.length import Case, Length
from studio.flow.scene import Scene
from studio.rounds.cards import HAND_COUNTS, Stage
from studio.timeline.director import Director

_BOARDS: dict[Stage, tuple[int, int]] = {"flop": (0, 3), "turn": (3, 4), "river": (4, 5)}


def card_lengths(show: Director) -> dict[str, Length]:
    def dealt(phase: str, piles: list[str], first: int) -> int:
        part, ms = Cards(Scene(show), show.project.flow.parts["cards"]), partial(show.duration, phase=phase)
        several = len(piles) > 1
        stagger, counts, landed = ms("stagger_ms") if several else 0, Counter(board=first), 0
        for turn, pile in enumerate(piles, phase == "hole"):
            place, flight = part._place(pile, counts[pile]), ms("flight_ms_per_1000px")
            landed = max(landed, Flight(show.spots, place, turn * stagger, ms("slide_ms"), flight).landing)
            counts[pile] += 1
        flips = 0 if phase == "hole" else ms("flip_ms") + (2 * ms("flip_stagger_ms") if several else 0)
        return landed + flips + ms("rest_ms")

    seats = {count: [f"seat_{hand + 1}_of_{count}" for hand in range(count)] * 2 for count in HAND_COUNTS}
    holes = (Case(dealt("hole", piles, 0), f"for {count} hands") for count, piles in seats.items())
    lengths = {"hole": Length(tuple(holes), moving_marks=("card_land",))}
    for stage, (first, end) in _BOARDS.items():
        lengths[stage] = Length((Case(dealt(stage, ["board"] * (end - first), first)),))
    standing = show.duration("show_ms", "win")
    return lengths | {"win": Length((Case(standing),), min(show.duration("leave_ms", "win"), standing))}
