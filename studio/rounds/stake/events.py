"""The parts of a book's events that a presentation needs. Amounts are in hundredths of the base bet."""

from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0)]
RESPIN_GAME = "superspin"
CAP_EVENTS = ("wincap", "winCap")
PRIZE_EVENTS = ("newStickySymbols", "prizeWinInfo")


class BookSymbol(Struct, frozen=True):
    name: str
    scatter: bool = False
    multiplier: float | None = None
    prize: Count | None = None
    wild: bool | int | str | None = None


class Position(Struct):
    """`Rows` says how its row is counted."""

    reel: Count
    row: Count


class Reveal(Struct):
    board: Annotated[list[Annotated[list[BookSymbol], Meta(min_length=1)]], Meta(min_length=1)]
    gameType: str = ""
    anticipation: tuple[int, ...] = ()


class WinMeta(Struct):
    lineIndex: int | None = None
    ways: int | None = None
    multiplier: float | None = None
    globalMult: float = 1
    clusterMult: float = 1


class BookWin(Struct):
    symbol: str
    win: Count
    positions: list[Position]
    kind: int | None = None
    clusterSize: int | None = None
    meta: WinMeta | None = None


class WinInfo(Struct):
    totalWin: Count
    wins: list[BookWin]


class Total(Struct):
    amount: Count


class Award(Struct):
    totalFs: Count
    positions: list[Position]


class SpinCounter(Struct):
    total: Count


class TumbleBoard(Struct):
    explodingSymbols: list[Position]
    newSymbols: list[list[BookSymbol]]


class GlobalMultiplier(Struct):
    globalMult: float


class GridMultipliers(Struct):
    gridMultipliers: list[list[float]]
    """Without the hidden rows."""


class _Multipliers(Struct):
    positions: list[Position]


class _Multiplied(Struct):
    boardMult: float
    totalWin: Count


class BoardMultiplier(Struct):
    multInfo: _Multipliers
    winInfo: _Multiplied


class Wild(Position):
    mult: float | None = None


class NewWilds(Struct):
    newWilds: list[Wild]


class HeldWilds(Struct):
    existingWilds: list[Wild]


class BookPrize(Position):
    prize: Count


class NewPrizes(Struct):
    newPrizes: list[BookPrize]


class PrizeWins(Struct):
    totalWin: Count
    wins: list[BookPrize]


class Outline(Struct, gc=False):
    """What a list of rounds needs of any event. The decoder passes over the rest without building it."""

    type: str
    amount: object = None
    gameType: object = None
