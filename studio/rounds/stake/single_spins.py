"""Most books are one spin with no feature. Without their symbols, many of those are the same."""

from collections.abc import Sequence

import msgspec

from studio.base.errors import InputError
from studio.rounds.stake.board import read_symbol
from studio.rounds.stake.book import event_texts
from studio.rounds.stake.events import Outline, Reveal

_AFTER_THE_REVEAL = frozenset(("winInfo", "setWin", "setTotalWin", "finalWin"))
_decode_reveal = msgspec.json.Decoder(Reveal).decode


def without_symbols(
    text: bytes, outlines: Sequence[Outline], bet: int, hidden: int, bonus: str
) -> bytes | None:
    """All that is read of such a book, with each visible symbol only as BONUS or not. None for other books.

    `bonus` names that symbol. Without it, it is any scatter.
    """
    first, *rest = [each.type for each in outlines]
    if not (first == "reveal" and _AFTER_THE_REVEAL.issuperset(rest) and text.isascii()):
        return None
    try:
        events = event_texts(text)
        reveal = _decode_reveal(events[0])
        for symbol in {each for reel in reveal.board for each in reel}:
            read_symbol(symbol, bet)
    except (msgspec.DecodeError, InputError):
        return None  # Reading it in full says what is wrong.
    visible = (reel[hidden : len(reel) - hidden] for reel in reveal.board)
    board = [[each.name == bonus if bonus else each.scatter for each in reel] for reel in visible]
    return msgspec.json.encode((board, reveal.gameType, reveal.anticipation, events[1:]))
