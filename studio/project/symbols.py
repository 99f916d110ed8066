"""`symbols.json`: the clip that each of a slot's symbols plays in each state, and the art for its value."""

from collections.abc import Container, Iterator
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from studio.base.model import FileModel, Number, SparseModel
from studio.project.clips.layers import Colour
from studio.project.names import Name
from studio.rounds.slot import Symbol

CELL = 150
"""The height of the cell that a clip is drawn for, unless it has the real one as its parameter `size`."""
USUAL_PREFIX = "symbol_"
"""With a state's name, the clip that is played where the table does not mention the state."""

State: TypeAlias = Literal[
    "idle", "spin", "land", "anticipate", "win", "dim", "remove", "trigger", "hit", "miss", "reveal", "cover",
    "boost", "lock", "collect", "count", "wait", "fade", "beside_miss", "multiplier", "prize", "jackpot",
]  # fmt: skip
Clips: TypeAlias = dict[State, Name | None]


class StateSpec(NamedTuple):
    title: str
    about: str


STATES: dict[State, StateSpec] = {
    "idle": StateSpec("Idle", "It rests, or moves slowly with its reel. The clip loops."),
    "spin": StateSpec("Spin", "It passes by at speed. The clip loops."),
    "land": StateSpec("Land", "Its reel has stopped, or it has dropped in. The clip keeps its own length."),
    "anticipate": StateSpec(
        "Anticipate", "It is a BONUS symbol, and a later reel may bring the missing one."
    ),
    "win": StateSpec("Win", "It is part of the win that is shown."),
    "dim": StateSpec("Dim", "It is no part of the win that is shown."),
    "remove": StateSpec("Remove", "A cascade takes it away."),
    "trigger": StateSpec("Trigger", "It starts free spins, more free spins, or Hold and Win."),
    "hit": StateSpec("Hit", "It is a BONUS symbol, and the missing one has landed."),
    "miss": StateSpec("Miss", "It is a BONUS symbol, and the missing one has not come."),
    "reveal": StateSpec("Reveal", "It is a wild that is about to expand."),
    "cover": StateSpec("Cover", "A wild expands over it."),
    "boost": StateSpec("Boost", "Its multiplier is applied to the spin's win."),
    "lock": StateSpec("Lock", "It is a new prize in Hold and Win."),
    "collect": StateSpec("Collect", "It gathers the other prizes."),
    "count": StateSpec("Count", "Its prize is added to the total."),
    "wait": StateSpec("Wait", "Others anticipate, or another's prize is counted."),
    "fade": StateSpec("Fade", "Others trigger, hit, reveal or boost."),
    "beside_miss": StateSpec("Beside a miss", "Others miss."),
    "multiplier": StateSpec("Multiplier", "Shows its multiplier, on top of any state but Spin."),
    "prize": StateSpec("Prize", "Shows its prize, in the same way."),
    "jackpot": StateSpec("Jackpot", "Shows its jackpot's name, in the same way."),
}
VALUE_STATES: tuple[State, ...] = ("multiplier", "prize", "jackpot")


class SymbolRow(SparseModel):
    """What differs for one symbol, for one value, or for one symbol with one value."""

    symbol: str = Field("", max_length=40, description="Its name in the rounds. Empty for any.")
    multiplier: Number | None = Field(None, ge=0, le=10**9)
    prize: Number | None = Field(None, ge=0, le=10**9, description="As a multiple of the bet.")
    jackpot: Annotated[str, Field(min_length=1, max_length=20)] | None = None
    or_more: bool = Field(False, description="It is also for greater multipliers or prizes.")
    frame: str = Field("", max_length=200, description="Its art, as `{symbol}`. Empty for the symbol's name.")
    clips: Clips = Field(default_factory=dict, description="null for no clip, in spite of the default.")

    @model_validator(mode="after")
    def _is_for_something(self) -> Self:
        values = sum(getattr(self, each) is not None for each in VALUE_STATES)
        if values > 1:
            raise ValueError("a row has only one of multiplier, prize and jackpot")
        if not (values or self.symbol):
            raise ValueError("a row needs a symbol, a multiplier, a prize or a jackpot")
        return self

    @property
    def has_value(self) -> bool:
        return any(getattr(self, each) is not None for each in VALUE_STATES)

    @property
    def title(self) -> str:
        if self.multiplier is not None:
            value = f"×{self.multiplier:g}" + "+" * self.or_more
        elif self.prize is not None:
            value = f"prize {self.prize:g}×" + "+" * self.or_more
        else:
            value = (self.jackpot or "").upper()
        return f"{self.symbol or 'Any'} {value}".strip()

    def fits(self, symbol: Symbol, bet: int) -> bool:
        if self.symbol not in ("", symbol.name):
            return False
        if self.jackpot is not None:
            return self.jackpot.upper() == (symbol.jackpot or "").upper()
        if self.multiplier is not None:
            own, wanted = symbol.multiplier, self.multiplier
        elif self.prize is not None:
            own, wanted = symbol.prize, round(self.prize * bet)
        else:
            return True
        return own is not None and (own >= wanted if self.or_more else own == wanted)

    @property
    def rank(self) -> tuple[bool, bool, bool, float]:
        """Of the rows that fit a symbol, a higher one overrides a lower."""
        return self.has_value, bool(self.symbol), not self.or_more, self.multiplier or self.prize or 0


class WinMarks(SparseModel):
    always_saved = ("line_colors", "line_width", "label_size")

    line_colors: tuple[Colour, ...] = Field(
        ("#ffffff",), min_length=1, max_length=200, description="In turn."
    )
    line_width: Number = Field(5, ge=0, le=100)
    label_size: Number = Field(50, gt=0, le=500, description="At most. Small cells have smaller labels.")


class SymbolLook(NamedTuple):
    frame: str
    clips: Clips


class SymbolTable(FileModel):
    default: Clips = Field(default_factory=dict, description="null for none: the symbol then stays idle.")
    rows: tuple[SymbolRow, ...] = Field((), max_length=500)
    wins: WinMarks = WinMarks()

    @model_validator(mode="after")
    def _rows_differ(self) -> Self:
        seen = set()
        for number, row in enumerate(self.rows):
            if row.title in seen:
                raise ValueError(f"rows.{number}: there is a row for {row.title} already")
            seen.add(row.title)
        return self

    def defaults(self, clips: Container[str]) -> Clips:
        """For every state, among the project's `clips`."""
        return {state: self._default(state, clips) for state in STATES}

    def _default(self, state: State, clips: Container[str]) -> str | None:
        return self.default.get(state, usual if (usual := USUAL_PREFIX + state) in clips else None)

    def look_of(self, symbol: Symbol, bet: int, clips: Container[str]) -> SymbolLook:
        frame, chosen = symbol.name, self.defaults(clips)
        for row in sorted((row for row in self.rows if row.fits(symbol, bet)), key=lambda row: row.rank):
            frame, chosen = row.frame or frame, chosen | row.clips
        return SymbolLook(frame, chosen)

    def clips_for(self, state: State, clips: Container[str]) -> list[str]:
        """All that any symbol plays in that state, the default's first."""
        chosen = [self._default(state, clips), *[row.clips.get(state) for row in self.rows]]
        return [*dict.fromkeys(filter(None, chosen))]

    def named_clips(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        """Each after its place in the file."""
        yield from ((("default", state), name) for state, name in self.default.items() if name)
        for number, row in enumerate(self.rows):
            yield from ((("rows", number, "clips", state), name) for state, name in row.clips.items() if name)
