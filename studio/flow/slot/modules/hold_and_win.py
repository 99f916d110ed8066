"""Hold and Win: prizes lock, the other cells respin until the counter runs out, and all is added up."""

from collections.abc import Iterator

from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.popups import announce, count_total
from studio.flow.slot.reel_motion import filler, landing, turning
from studio.flow.slot.stamps import Place
from studio.flow.slot.symbols import Moment
from studio.rounds.slot import Collection, HoldAndWin, Modifiers, Prize, Respin, shape_of
from studio.timeline.nodes import Node


def present_hold_and_win(cabinet: Cabinet, feature: HoldAndWin, outro_title: str) -> Cabinet:
    show, total_before = cabinet.show, cabinet.meters.win
    if feature.locked:
        with show.phase("hold_trigger"):
            triggering = (
                cabinet if cabinet.grid.shape == shape_of(feature.board) else cabinet.but(board=feature.board)
            )
            triggering.react(feature.locked, "trigger")
    cabinet = _counting(cabinet, feature.awarded).but(
        board=feature.board,
        locked=frozenset(feature.locked),
        in_feature=True,
        message="",
        held_reels=frozenset(),
        modifiers=Modifiers(),
    )
    with show.phase("hold_intro"):
        announce(cabinet, "hold_intro", respins=feature.awarded)
    left = feature.awarded
    for number, respin in enumerate(feature.respins, 1):
        with show.scope(f"respin[{number}]"), show.step():
            cabinet, left = _present_respin(_counting(cabinet, max(left - 1, 0)), respin), respin.left
    with show.step():
        _count_prizes(cabinet, [prize for prize in feature.prizes if not prize.jackpot], total_before)
        for prize in feature.prizes:
            if prize.jackpot:
                with show.phase("jackpot", prize.jackpot.lower() if prize.jackpot.isalnum() else None):
                    amount = min(prize.amount, cabinet.payout)
                    announce(cabinet, "jackpot", jackpot=prize.jackpot.upper(), amount=amount)
    cabinet = cabinet.with_win(total_before + feature.win)
    count_total(cabinet, "hold_outro", outro_title, feature.win)
    return cabinet


def _counting(cabinet: Cabinet, left: int) -> Cabinet:
    return cabinet.but(counter=(cabinet.show.caption("respin_counter"), str(left)))


def _present_respin(before: Cabinet, respin: Respin) -> Cabinet:
    show, board = before.show, [list(reel) for reel in respin.board]
    for reel, row in (each.cell for each in respin.collections):
        board[reel][row] = board[reel][row].model_copy(update={"prize": None})  # Until it has collected.
    cabinet = before.but(board=tuple(map(tuple, board)))
    _turn_free_cells(cabinet)
    cabinet = _counting(cabinet, respin.left).but(locked=cabinet.locked | set(respin.locked))
    if respin.locked:
        with show.phase("hold_lock", left=respin.left):
            locking = cabinet.but(
                message=show.caption("respins_reset", left=respin.left) if respin.left else ""
            )
            locking.react(respin.locked, "lock")
    for collection in respin.collections:
        _collect(cabinet, collection)
        reel, row = collection.cell
        board[reel][row] = respin.board[reel][row]
        cabinet = cabinet.but(board=tuple(map(tuple, board)))
    return cabinet


def _turn_free_cells(cabinet: Cabinet) -> None:
    show = cabinet.show
    free = dict.fromkeys(cell for cell in cabinet.grid.cells() if cell not in cabinet.locked)
    with show.phase("respin"):
        first, gap, bounce = (show.duration(name) for name in ("spin_ms", "gap_ms", "bounce_ms"))
        speed, strip = 2 / max(show.duration("pass_ms", "spin_start"), 1), filler(cabinet.but(strips=()), 0)
        strip = [*strip, *strip, *(cabinet.board[reel][row] for reel, row in sorted(cabinet.locked)[:1])]
        times = {
            reel: first + turn * gap for turn, reel in enumerate(dict.fromkeys(reel for reel, _ in free))
        }

        def moving(at: Moment) -> Iterator[Node]:
            yield from cabinet.symbols(at, without=free)
            for reel, row in free:
                turn = landing(at.elapsed - times[reel], speed, 0, bounce)
                yield from turning(cabinet, at, reel, turn, strip, range(row, row + 1))

        show.mark("reel_land", *times.values())
        cabinet.land(times, free)
        cabinet.play(moving, max(times.values(), default=0) + bounce)


def _collect(cabinet: Cabinet, collection: Collection) -> None:
    grid = cabinet.grid
    target = grid.spot("win_labels", *collection.cell)

    def action(at: Moment) -> Iterator[Node]:
        yield from cabinet.reacting(at, [collection.cell], "collect")
        for reel, row in collection.sources:
            source, place = grid.spot("win_labels", reel, row), Place(f"flying[{reel}][{row}]")
            ends = {"from": (source.x, source.y), "to": (target.x, target.y)}
            prize = cabinet.board[reel][row].prize or 0
            yield from cabinet.clip(
                at, "flying_prize", "win_labels", place, prize=prize, size=grid.cell_height, **ends
            )

    with cabinet.show.phase("hold_collect") as phase:
        phase.focus = target.x, target.y
        cabinet.play(action)


def _count_prizes(cabinet: Cabinet, prizes: list[Prize], total_before: int) -> None:
    show, counted = cabinet.show, 0

    def lift(prize: Prize) -> None:
        show.mark("prize", 0)
        counting = cabinet.with_win(total_before + counted).but(
            message=cabinet.say("prizes_collected", counted)
        )
        counting.react([prize.cell] if prize.cell else [], "count", "wait", "each_ms")

    with show.phase("hold_count"):
        for prize in prizes:
            counted += prize.amount
            lift(prize)
