"""The slot's popups: an announcement, a feature's total, and the big win."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from studio.base.time import MS
from studio.flow.plate import DIMMING, plate, stand
from studio.flow.scenery import veil
from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.symbols import Moment
from studio.timeline.motion import between, hump, progress
from studio.timeline.nodes import Node

# The plate's own flourishes, which fit inside whatever time the timing table gives it.
ENTER, LEAVE, TIER_SWELL = 350 * MS, 200 * MS, 450 * MS


def announce(cabinet: Cabinet, title: str, value: str, enters: bool = True) -> None:
    """Fill the current phase's `show_ms`."""
    show, length = cabinet.show, cabinet.show.duration("show_ms")

    def moving(at: Moment) -> Iterator[Node]:
        elapsed = at.elapsed
        yield from cabinet.symbols(at)
        entered = progress(elapsed, ENTER if enters else 0)
        yield from plate(show, "popup", title, value, entered, progress(elapsed - (length - LEAVE), LEAVE))

    stand(show, "popup", length, LEAVE, cabinet.drawing(moving))


def count_total(cabinet: Cabinet, title: str, amount: int) -> None:
    """A feature's total counts up and stands, within the current phase."""
    show = cabinet.show
    length = show.duration("count_ms") if amount else 0

    def moving(at: Moment) -> Iterator[Node]:
        elapsed = at.elapsed
        yield from cabinet.symbols(at)
        shown = cabinet.money(int(amount * progress(elapsed, length, "Sine")))
        yield from plate(show, "popup", title, shown, progress(elapsed, ENTER))

    show.play(length, cabinet.drawing(moving))
    show.mark("counted", 0)
    announce(cabinet, title, cabinet.money(amount), enters=not length)


def present_big_win(before: Cabinet, after: Cabinet, win: int, tiers: dict[str, int]) -> None:
    """A tier of presentation, never a second award. A skip of the count lands on the whole amount."""
    show, top = before.show, list(tiers)[-1]
    with show.phase("big_win_handover"):
        before.play(lambda at: [*before.symbols(at), veil(show, "popup_dim", DIMMING * at.part)])
    with show.phase("big_win", tier=top):
        amounts, titles = [0, *tiers.values(), win], [f"{tier.upper()} WIN" for tier in ("big", *tiers)]
        lengths = [show.duration("base_ms"), *[show.duration("tier_ms")] * len(tiers)]
        if amounts[-2] == win:
            lengths[-1] = min(
                lengths[-1], TIER_SWELL
            )  # Exactly on a threshold, there is nothing left to count.
        starts = [0, *accumulate(lengths)]

        def moving(at: Moment) -> Iterator[Node]:
            elapsed = at.elapsed
            leg = min(bisect_right(starts, elapsed), len(lengths)) - 1
            since = elapsed - starts[leg]
            amount = int(between(amounts[leg], amounts[leg + 1], progress(since, lengths[leg])))
            swell = 1 + 0.15 * hump(progress(since, TIER_SWELL)) * (leg > 1)
            dim, *popup = plate(
                show, "popup", titles[leg], before.money(amount), progress(elapsed, ENTER), swell=swell
            )
            yield from (*before.symbols(at), dim._replace(alpha=DIMMING), *popup)

        show.mark("tier_up", *starts[2:-1])
        show.play(starts[-1], before.drawing(moving))
    with show.phase("big_win_hold", tier=top):
        announce(after, titles[-1], after.money(win), enters=False)
