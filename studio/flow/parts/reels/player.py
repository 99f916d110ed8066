"""The reels, as a flow's actions and expressions reach them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from studio.base.time import Ticks
from studio.flow.arguments import as_layer
from studio.flow.part import Part
from studio.flow.parts.reels import respinning, tumbling
from studio.flow.parts.reels.arguments import as_board, as_cells, as_model, as_reel, as_symbol, with_cells
from studio.flow.parts.reels.cabinet import Cabinet
from studio.flow.parts.reels.cast import Cast
from studio.flow.parts.reels.grid import in_size
from studio.flow.parts.reels.spinning import Spinning
from studio.flow.parts.reels.styles import style_of
from studio.flow.parts.reels.symbols import Moment, read_board
from studio.flow.parts.reels.wilds import expanded_over, kept_held, with_wilds
from studio.flow.parts.reels.wins import describe, show_wins
from studio.flow.scene import Look, Scene
from studio.project.flow.parts.reels import ReelSettings
from studio.project.flow.values import StepFault
from studio.project.symbols import State
from studio.rounds.slot import Board, Cell, CellMultiplier, Expansion, SlotState, Symbol, Win, shape_of
from studio.timeline.log import ServerState
from studio.timeline.nodes import Node

_EMPTY_REELS = ((Symbol(name="X"),) * 3,) * 5


class _Reaction(NamedTuple):
    """One that the flow does not wait for."""

    cells: Sequence[Cell]
    state: State
    start: Ticks
    length: Ticks


class Reels(Part):
    settings: ReelSettings
    read_back = staticmethod(read_board)

    def __init__(self, scene: Scene, settings: ReelSettings) -> None:
        super().__init__(scene, settings)
        self._cast = Cast(self.show, scene, self)
        self._payout = 0

    def begin(self, state: ServerState, bet: int) -> None:
        board, strips = (state.board, state.strips) if isinstance(state, SlotState) else (None, ())
        board = board if board and bet else in_size(board or _EMPTY_REELS, self.settings.grid)
        self._cabinet = Cabinet(self.show, self._cast, board, strips, bet or 1)
        self._spin: Spinning | None = None
        self._reactions: tuple[_Reaction, ...] = ()
        self._cast.settle()

    def answered(self, state: ServerState) -> None:
        if isinstance(state, SlotState) and (result := state.round):
            self._cabinet, self._payout = (
                replace(self._cabinet, bet=result.bet, strips=result.strips),
                result.payout,
            )

    def finish(self) -> None:
        self._spin = None

    def carried(self, state: ServerState) -> ServerState:
        if not isinstance(state, SlotState):
            return state
        return SlotState.model_construct(balance=state.balance, board=self.board, strips=self._cabinet.strips)

    def hurry(self) -> None:
        self._reactions = ()
        self._cast.settle()

    def look(self) -> Look:
        cabinet, reactions = self._cabinet, self._reactions
        if self._spin and self._spin.turning(cabinet):
            return self._spin.look(cabinet)
        if not reactions:
            return cabinet.look()

        def reacting(at: Moment) -> Iterator[Node]:
            going = (each for each in reactions if at.time < each.start + each.length)
            latest = {cell: each for each in going for cell in each.cells if cell in cabinet.grid.places}
            yield from cabinet.symbols(at, latest)
            for cell, (_, state, start, length) in latest.items():
                yield from cabinet.symbol(Moment(at.time, at.time - start, length, at.rest), cell, state)

        return cabinet.look(reacting)

    @property
    def board(self) -> Board:
        return self._cabinet.board

    @property
    def width(self) -> int:
        return self._cabinet.grid.width

    @property
    def height(self) -> int:
        return self._cabinet.grid.height

    @property
    def cell_height(self) -> int:
        return self._cabinet.grid.cell_height

    @property
    def locked(self) -> list[Cell]:
        return sorted(self._cabinet.locked)

    @property
    def turning(self) -> list[int]:
        return self._spin.turning(self._cabinet) if self._spin else []

    @property
    def stops(self) -> list[dict[str, Any]]:
        return self._spin.stops(self._cabinet) if self._spin else []

    @property
    def anticipated(self) -> bool:
        return bool(self._spin and self._spin.anticipated)

    @property
    def bonus_cells(self) -> Sequence[Cell]:
        return self._spin.suspense.symbols if self._spin else ()

    @property
    def bonus_lands(self) -> bool:
        return bool(self._spin and self._spin.suspense.lands)

    def _cell(self, cell: Any, layer: Any = "symbols") -> tuple[float, float]:
        """cell(position): the place of a cell, such as [0, 2], or of anything that has a field `cell`."""
        if not (cells := as_cells([cell], self.board)):
            raise StepFault("that cell is in a hidden row")
        spot = self._cabinet.grid.spot(as_layer(layer, self.scene.show.spots).layer, *cells[0])
        return spot.x, spot.y

    def _symbol_at(self, cell: Any) -> Symbol | None:
        """symbol_at(position): the symbol in a cell, with its `name`, `multiplier` and `prize`."""
        return next((self.board[reel][row] for reel, row in as_cells([cell], self.board)), None)

    def _fits(self, board: Any) -> bool:
        """fits(board): whether it has the shape of the one that stands."""
        return shape_of(as_board(board)) == shape_of(self.board)

    def _are_marked(self, marks: Any) -> bool:
        """are_marked(marks): whether these are the cells' multipliers already."""
        return tuple(as_model(CellMultiplier, each) for each in marks) == self._cabinet.marks

    def _win_words(self, win: Any) -> str:
        """win_words(win): what a win is and pays, from the project's captions."""
        return describe(self.show.project, as_model(Win, win), self._payout)

    functions = {  # noqa: RUF012
        "cell": _cell,
        "symbol_at": _symbol_at,
        "fits": _fits,
        "are_marked": _are_marked,
        "win_words": _win_words,
    }

    def do_start(self, wind_up: Ticks, stagger: Ticks, passing: Ticks) -> None:
        self._spin = Spinning(self._cabinet, style_of(self.settings.motion), wind_up, stagger, passing)
        self._reactions = ()
        self._spin.start()

    def do_aim(self, board: Any, anticipate: bool, hint: Sequence[Any], free: bool) -> None:
        self._cabinet = self._cabinet.with_board(as_board(board))
        if self._spin:
            self._spin.aim(self.board, self.settings.anticipation, anticipate, hint, free)

    def do_stop(self, reels: Sequence[Any], gap: Ticks, bounce: Ticks) -> None:
        turning = self.turning
        if stopping := [*dict.fromkeys([as_reel(each, turning) for each in reels])]:
            assert self._spin
            self._spin.stop(self._cabinet, stopping, gap, bounce)

    def do_anticipate(self, reel: float, wait: Ticks, slow_down: Ticks, bounce: Ticks) -> None:
        slow = as_reel(reel, self.turning)
        assert self._spin
        self._spin.anticipate(self._cabinet, slow, wait, min(slow_down, wait), bounce)

    def do_respin(self, board: Any, unpriced: Sequence[Any], **lengths: Ticks) -> None:
        board = as_board(board)
        bare = {
            (reel, row): board[reel][row].model_copy(update={"prize": None})
            for reel, row in as_cells(unpriced, board)
        }
        self._cabinet, self._spin = self._cabinet.with_board(board).with_symbols(bare), None
        respinning.turn_free_cells(self._cabinet, **lengths)

    def do_react(self, cells: Sequence[Any], state: State, others: State, length: Ticks, board: Any) -> None:
        cabinet = self._cabinet if board is None else self._cabinet.with_board(as_board(board))
        chosen, now = as_cells(cells, cabinet.board), self.show.now
        if not self.scene.overlapping:
            cabinet.react(chosen, state, others, length)
            return
        if self.show.current.skipped_at is None:
            cabinet.sound(lambda at: cabinet.reacting(at, chosen, state, "idle"), length)
            going = (each for each in self._reactions[-500:] if each.start + each.length > now)
            self._reactions = (*going, _Reaction(chosen, state, now, length))
        self.scene.linger(length)

    def do_replace(self, cells: Sequence[Any], symbol: Any) -> None:
        chosen, before = as_cells(cells, self.board), self._cabinet
        covered = {(reel, row): self.board[reel][row] for reel, row in chosen} | dict(before.covered)
        self._cabinet = replace(
            before.with_symbols(dict.fromkeys(chosen, as_symbol(symbol))), covered=covered
        )

    def do_show(self, board: Any) -> None:
        self._cabinet, self._spin = self._cabinet.with_board(as_board(board)), None

    def do_show_wins(self, wins: Sequence[Any], labelled: bool, state: State, length: Ticks) -> None:
        won = [as_model(Win, each) for each in wins]
        as_cells(tuple([cell for win in won for cell in (*win.cells, *enumerate(win.path))]), self.board)
        show_wins(self._cabinet, won, self._payout if labelled else None, state, length)

    def do_lock(self, cells: Sequence[Any]) -> None:
        self._cabinet = replace(self._cabinet, locked=frozenset(as_cells(cells, self.board)))

    def do_mark(self, marks: Sequence[Any]) -> None:
        if marks or self._cabinet.marks:
            self._cabinet = replace(self._cabinet, marks=with_cells(CellMultiplier, marks, self.board))

    def do_raise_marks(self, marks: Sequence[Any], length: Ticks) -> None:
        before = self._cabinet
        self.do_mark(marks)
        tumbling.raise_marks(before, self._cabinet, length)

    def do_remove(self, cells: Sequence[Any], length: Ticks) -> None:
        self._cabinet = tumbling.remove(self._cabinet, as_cells(cells, self.board), length)

    def do_collapse(self, cells: Sequence[Any], length: Ticks) -> None:
        tumbling.collapse(self._cabinet, as_cells(cells, self.board), length)

    def do_refill(self, cells: Sequence[Any], board: Any, length: Ticks) -> None:
        board = as_board(board)
        removed = as_cells(cells, board)
        self._cabinet = tumbling.refilled(self._cabinet, removed, board)
        tumbling.refill(self._cabinet, removed, length)

    def do_place_wilds(self, wilds: Sequence[Any]) -> None:
        self._cabinet = with_wilds(self._cabinet, with_cells(Expansion, wilds, self.board))

    def do_keep_wilds(self, wilds: Sequence[Any]) -> None:
        if self._cabinet.held_reels:
            self._cabinet = kept_held(self._cabinet, [as_model(Expansion, each) for each in wilds])

    def do_expand(self, wild: Any, length: Ticks) -> None:
        self._cabinet = expanded_over(self._cabinet, with_cells(Expansion, [wild], self.board)[0], length)
