"""The slot's popups: an announcement, a feature's total, and the big win."""

from studio.flow.popup import stand
from studio.flow.slot.cabinet import Cabinet
from studio.project.clips.parameters import Argument
from studio.project.clips.timing import COUNTED
from studio.timeline.clips.run import EACH_TIER, FIRST_TIER


def announce(cabinet: Cabinet, name: str, **arguments: Argument) -> None:
    """Fill the current phase's `show_ms` with a clip."""
    show = cabinet.show
    clip = show.begin_clip(name, show.amounts | arguments, {"whole": show.duration("show_ms")})
    stand(show, clip, cabinet.drawing())


def count_total(cabinet: Cabinet, name: str, title: str, amount: int) -> None:
    """The phase `name`, in which the clip of that name counts up a feature's total, and stands."""
    show = cabinet.show
    with show.phase(name) as phase:
        count, standing = show.duration("count_ms") if amount else 0, show.duration("show_ms")
        arguments: dict[str, Argument] = {
            "title": title,
            "amount": min(amount, cabinet.payout),
            "bet": cabinet.bet,
        }
        clip = show.begin_clip(name, arguments, {"through_count": count, "after_count": standing})
        show.play_clip(clip, cabinet.drawing(), "through_count")
        if COUNTED not in phase.marks:
            show.mark(COUNTED, 0)
        stand(show, clip, cabinet.drawing(), "after_count")


def present_big_win(before: Cabinet, after: Cabinet, win: int, tier: str) -> None:
    """A tier of presentation, never a second award. A skip of the count lands on the whole amount."""
    show = before.show
    with show.phase("big_win_handover"):
        first, each = (show.duration(name, "big_win") for name in ("base_ms", "tier_ms"))
        handover, hold = show.duration("show_ms"), show.duration("show_ms", "big_win_hold")
        clip = show.begin_clip(
            "big_win",
            {"amount": win, "bet": before.bet},
            {"before_count": handover, "count": first, "after_count": hold},
            {FIRST_TIER: first, EACH_TIER: each},
        )
        show.play_clip(clip, before.drawing(), "before_count")
    with show.phase("big_win", tier=tier):
        show.play_clip(clip, before.drawing(), "count")
    with show.phase("big_win_hold", tier=tier):
        stand(show, clip, after.drawing(), "after_count")
