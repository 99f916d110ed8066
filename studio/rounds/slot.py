"""A slot's round: all that the server decided, in the order in which it is presented.

Amounts are in minor units. A cell is `[reel, visible row]`, both counted from 0.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainSerializer,
    PrivateAttr,
    Tag,
    WrapValidator,
    model_validator,
)

from studio.base.model import Model, Number

MAX_REELS = MAX_ROWS = 16
MAX_SPINS = 2000
MAX_EVENTS = 50_000

Amount = Annotated[int, Field(ge=0, le=10**15)]
Cell: TypeAlias = tuple[int, int]


SymbolName = Annotated[str, Field(min_length=1, max_length=40)]


class Symbol(Model):
    name: SymbolName
    scatter: bool = Field(False, description="It is the BONUS symbol.")
    multiplier: Number | None = Field(None, ge=0)
    prize: Amount | None = None
    jackpot: str | None = Field(None, max_length=20, description="The name of the jackpot that it awards.")


def _write_symbol(symbol: Symbol) -> str | dict[str, Any]:
    written = symbol.model_dump(mode="json", exclude_defaults=True)
    return symbol.name if len(written) == 1 else written


WrittenSymbol = Annotated[
    Symbol,
    BeforeValidator(lambda given: {"name": given} if isinstance(given, str) else given, str | Symbol),
    PlainSerializer(_write_symbol),
]
"""A plain symbol is written as its name alone."""
Reel = Annotated[tuple[WrittenSymbol, ...], Field(min_length=1, max_length=MAX_ROWS)]


class CheckedBoard(tuple[tuple[Symbol, ...], ...]):
    """Its maker vouches for its size and its symbols. Checking each cell is a sixth of reading a book."""


Board = Annotated[
    tuple[Reel, ...],
    Field(min_length=1, max_length=MAX_REELS),
    WrapValidator(lambda given, check: tuple(given) if type(given) is CheckedBoard else check(given)),
]
Strips = Annotated[
    tuple[tuple[SymbolName, ...], ...], Field(description="For each reel, symbols to show as it spins.")
]


def _check_event(event: dict[str, Any]) -> dict[str, Any]:
    if not (isinstance(kind := event.get("type"), str) and 0 < len(kind) <= 100):
        raise ValueError("an event needs a `type`, which is text of up to 100 characters")
    return event


Events = Annotated[
    tuple[Annotated[dict[str, Any], AfterValidator(_check_event)], ...],
    Field(max_length=MAX_EVENTS, exclude_if=lambda events: not events),
]
"""A studio's own, each with a `type` and any other fields. The flow gives them their meaning."""


def shape_of(board: Board) -> tuple[int, ...]:
    return tuple(map(len, board))


def _check_cells(board: Board, cells: Iterable[Cell]) -> None:
    for reel, row in cells:
        if not (0 <= reel < len(board) and 0 <= row < len(board[reel])):
            raise ValueError(f"the cell [{reel}, {row}] is not on the board")


class Win(Model):
    kind: Literal["line", "ways", "cluster", "scatter"]
    symbol: str = Field(max_length=40)
    amount: Amount
    cells: tuple[Cell, ...]
    line: int | None = Field(None, description="The payline's number.")
    path: tuple[int, ...] = Field((), description="The whole payline's row on each reel.")
    ways: int | None = None
    multiplier: Number = 1


class CellMultiplier(Model):
    cell: Cell
    multiplier: Number


class Tumble(Model):
    removed: tuple[Cell, ...]
    board: Board = Field(description="After the survivors have fallen and the gaps are filled.")


class Modifiers(Model):
    multiplier: Number | None = Field(None, description="One that applies to the whole board.")
    cells: tuple[CellMultiplier, ...] = ()


class Step(Model):
    """One evaluation of the board. A cascade has several."""

    wins: tuple[Win, ...]
    spin_win: Amount = Field(description="The spin's win so far.")
    tumble: Tumble | None = None
    modifiers: Modifiers | None = Field(None, description="As they stand after this step, if they change.")
    events: Events = Field((), description="Those that come after its wins.")
    closing_events: Events = Field((), description="Those that come after its tumble.")


class Expansion(Model):
    """A wild that fills its reel before the wins."""

    cell: Cell
    symbol: WrittenSymbol
    held: bool = Field(False, description="It expanded on an earlier spin, and its reel does not turn.")


def expanded(board: Board, expansions: Iterable[Expansion]) -> Board:
    wilds = {each.cell[0]: each.symbol for each in expansions}
    return tuple(
        (wilds[number],) * len(reel) if number in wilds else reel for number, reel in enumerate(board)
    )


class Boost(Model):
    """Multiplier symbols that apply to the spin's win once its cascades end."""

    cells: tuple[Cell, ...]
    multiplier: Number


class Trigger(Model):
    cells: tuple[Cell, ...] = Field(description="On the spin's last board.")
    spins: int = Field(ge=0, description="The new total of free spins.")


class Spin(Model):
    readable: ClassVar = ("expanded_board", "last_board", "cascades")

    board: Board = Field(description="As the reels stop.")
    hint: tuple[int, ...] = Field(
        (), description="The server's own anticipation: not 0 on each reel that has it."
    )
    modifiers: Modifiers = Modifiers()
    expansions: tuple[Expansion, ...] = ()
    steps: tuple[Step, ...] = Field((), max_length=500)
    boost: Boost | None = None
    win: Amount = Field(0, description="This spin's whole win.")
    total: Amount = Field(0, description="The round's running total after it.")
    trigger: Trigger | None = None
    events: Events = Field((), description="Those that come once the reels have stopped, before any win.")
    closing_events: Events = Field((), description="Those that come after its total.")

    @model_validator(mode="after")
    def _stays_on_the_board(self) -> Self:
        cells = [each.cell for each in self.expansions] + [each.cell for each in self.modifiers.cells]
        cells += [cell for part in (self.boost, self.trigger) if part for cell in part.cells]
        for step in self.steps:
            cells += [cell for win in step.wins for cell in win.cells]
            cells += [cell for win in step.wins for cell in enumerate(win.path)]
            cells += [each.cell for each in step.modifiers.cells] if step.modifiers else []
            if step.tumble:
                cells += step.tumble.removed
                if shape_of(step.tumble.board) != shape_of(self.board):
                    raise ValueError("a tumble changes the shape of the board")
        _check_cells(self.board, cells)
        return self

    @property
    def cascades(self) -> bool:
        return any(step.tumble for step in self.steps)

    @property
    def expanded_board(self) -> Board:
        return expanded(self.board, self.expansions)

    @property
    def last_board(self) -> Board:
        return next((step.tumble.board for step in reversed(self.steps) if step.tumble), self.expanded_board)


class FreeSpins(Model):
    readable: ClassVar = ("last_board",)

    kind: Literal["free_spins"] = "free_spins"
    awarded: int = Field(ge=0, description="The count at the start. A spin's `trigger` raises it.")
    spins: tuple[Spin, ...] = Field(min_length=1, max_length=MAX_SPINS)
    win: Amount = Field(description="The feature's total, without the base win.")
    closing_events: Events = Field((), description="Those that come after it.")

    @property
    def last_board(self) -> Board:
        return self.spins[-1].last_board


class Collection(Model):
    """A collector takes the sum of other cells' prizes."""

    cell: Cell
    sources: tuple[Cell, ...]
    amount: Amount


class Respin(Model):
    board: Board = Field(description="As the cells stop, with those locked before.")
    locked: tuple[Cell, ...] = Field((), description="The cells that lock now.")
    collections: tuple[Collection, ...] = ()
    left: int = Field(ge=0, description="Respins left afterwards, any reset included.")
    events: Events = Field((), description="Those that come after it.")


class Prize(Model):
    cell: Cell | None = Field(None, description="None for a jackpot that no cell holds, as for a full board.")
    amount: Amount
    jackpot: str | None = Field(None, max_length=20)


class HoldAndWin(Model):
    readable: ClassVar = ("last_board",)

    kind: Literal["hold_and_win"] = "hold_and_win"
    board: Board = Field(description="As the feature opens.")
    locked: tuple[Cell, ...] = Field((), description="The cells that triggered it.")
    awarded: int = Field(ge=0, description="The respins at the start.")
    respins: tuple[Respin, ...] = Field(max_length=MAX_SPINS)
    prizes: tuple[Prize, ...] = Field((), max_length=MAX_REELS * MAX_ROWS + 10)
    win: Amount = Field(description="The feature's total.")
    closing_events: Events = Field((), description="Those that come after it.")

    @model_validator(mode="after")
    def _stays_on_the_board(self) -> Self:
        cells = [*self.locked, *(prize.cell for prize in self.prizes if prize.cell)]
        for respin in self.respins:
            cells += respin.locked
            cells += [cell for each in respin.collections for cell in (each.cell, *each.sources)]
            if shape_of(respin.board) != shape_of(self.board):
                raise ValueError("a respin changes the shape of the board")
        _check_cells(self.board, cells)
        return self

    @property
    def last_board(self) -> Board:
        return self.respins[-1].board if self.respins else self.board


Feature = Annotated[FreeSpins | HoldAndWin, Field(discriminator="kind")]


@dataclass(frozen=True)
class BookText:
    """The book that a round was read from. It is never saved, and makes no two rounds differ."""

    file: Path | None = field(default=None, compare=False)
    text: bytes = field(default=b"", compare=False, repr=False)


class SlotRound(Model):
    id: str
    bet: int = Field(gt=0, le=10**12, description="The base bet, which big-win tiers are multiples of.")
    cost: Amount = Field(description="What the round costs: more than the bet where a feature is bought.")
    spin: Spin | None = Field(
        None, description="The paid spin. A round that opens with its feature has none."
    )
    features: tuple[Feature, ...] = Field((), max_length=20)
    payout: Amount = Field(description="The settled total. No total is ever shown above it.")
    capped: bool = Field(False, description="The maximum win was reached.")
    strips: Strips = ()
    notices: tuple[str, ...] = Field((), description="What its reader could not present, to tell the user.")
    events: Events = Field((), description="Those that come before any spin.")
    _book: BookText = PrivateAttr(default_factory=BookText)

    @property
    def book_text(self) -> BookText:
        return self._book

    def keep_book(self, file: Path, text: bytes) -> Self:
        """For a real game, which is sent the book itself."""
        self._book = BookText(file, text)
        return self

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        if self.spin is None and not self.features:
            raise ValueError("a round needs a spin or a feature")
        return self


class OwnRound(SlotRound):
    """A round of a game without reels: an id, a cost, a payout, and any fields that its flow reads."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _bets_its_cost(cls, given: Any) -> Any:
        return {"bet": given["cost"]} | given if isinstance(given, dict) and given.get("cost") else given

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        return self


def spins_of(result: SlotRound) -> list[Spin]:
    """The paid one, and then each free one."""
    free = (spin for each in result.features if isinstance(each, FreeSpins) for spin in each.spins)
    return [*filter(None, [result.spin]), *free]


def kind_of_round(given: Any) -> Literal["slot", "own"]:
    if isinstance(given, dict):
        return "slot" if given.get("spin") or given.get("features") else "own"
    return "own" if isinstance(given, OwnRound) else "slot"


WholeRound: TypeAlias = Annotated[
    Annotated[SlotRound, Tag("slot")] | Annotated[OwnRound, Tag("own")], Discriminator(kind_of_round)
]


class SlotState(Model):
    """The server's answer to every request, and the receipt that it keeps: the whole of the latest round."""

    balance: int = Field(description="Once the round is settled.")
    round: WholeRound | None = None
    board: Board | None = Field(None, description="What stands on the reels before the first round.")
    strips: Strips = ()

    @property
    def balance_in_play(self) -> int:
        """After the wager, and before the payout."""
        return self.balance - (self.round.payout if self.round else 0)
