"""One pass over a studio's rounds, in flat memory: what their game has, and an example of each thing."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from studio.base.errors import InputError
from studio.from_rounds.highlights import Highlight, highlights_of, scatter_reels, slug
from studio.from_rounds.triggers import TriggerCounts
from studio.play.round_file import RoundFile
from studio.project.scenario import Round
from studio.project.win_tiers import BigWin
from studio.rounds.entries import RoundEntry
from studio.rounds.slot import Board, HoldAndWin, SlotRound, Symbol, shape_of, spins_of

MOST_SYMBOLS = 200
MOST_CHOICES = 8
"""A field with more values than this is no choice between outcomes."""
_MOST_HIGHLIGHTS = 300
_READ_FIRST, _READ_OF_A_KIND, _MOST_KINDS = 150, 12, 500
"""A book is read in full only if it is among its mode's first, or the first few that skim alike."""


class Example(NamedTuple):
    round: Round
    mode: str
    size: int
    highlights: frozenset[Highlight]


class Survey:
    def __init__(self, big_win: BigWin) -> None:
        self.count = self.broken = 0
        self.first_fault: InputError | None = None
        self.examples: dict[Highlight, Example] = {}
        """The shortest round that shows each, from the first mode that has one."""
        self.shapes: Counter[tuple[int, ...]] = Counter()
        self.symbols: dict[str, Symbol] = {}
        self.wilds: set[str] = set()
        self.bonus_reels: set[int] = set()
        self.paid_spins, self.free_spins = TriggerCounts(), TriggerCounts()
        self.dearest = 0
        self._big_win = big_win
        self._names: set[bytes] = set()
        self._new_name = _name_other_than(self._names)
        self._choices: Counter[str] = Counter()

    @property
    def shape(self) -> tuple[int, ...]:
        """The commonest: each reel's rows. Empty in a game without reels."""
        return max(self.shapes, key=self.shapes.__getitem__, default=())

    def read(self, file: RoundFile, progress: Callable[[float], None]) -> Iterator[RoundEntry]:
        """Yields each round that seems sound."""
        kinds: Counter[Hashable] = Counter()
        is_first_mode = not self.count
        for number, entry in enumerate(file.entries(progress)):
            try:
                if number < _READ_FIRST or self._is_news(file, entry, kinds):
                    self._learn(file.scenario(entry).round, entry, file.mode, is_first_mode)
            except InputError as error:
                self.broken, self.first_fault = self.broken + 1, self.first_fault or error
            else:
                self.count += 1
                yield entry

    def _is_news(self, file: RoundFile, entry: RoundEntry, kinds: Counter[Hashable]) -> bool:
        if entry.kind != "book":
            return True
        summary = file.summary(entry)
        tier = self._big_win.tier_of(summary.payout, summary.bet)
        kind = summary.traits, tier, frozenset(each.type for each in entry.outlines)
        if kinds[kind] < _READ_OF_A_KIND and len(kinds) < _MOST_KINDS:
            kinds[kind] += 1
            return True
        return len(self._names) < MOST_SYMBOLS and bool(self._new_name.search(entry.record.text))

    def _learn(self, result: Round, entry: RoundEntry, mode: str, is_first_mode: bool) -> None:
        text = entry.record.text
        highlights = {*highlights_of(result, self._big_win)}
        if not is_first_mode:
            highlights.add(Highlight(5, f"{slug(mode, 'other')}-mode", f"A round of the mode {mode}"))
        example = Example(result, mode, len(text), frozenset(highlights))
        for highlight in sorted(highlights):
            if known := self.examples.get(highlight):
                if known.mode == mode and example.size < known.size:
                    self.examples[highlight] = example
            elif not highlight.field or self._choices[highlight.field] <= MOST_CHOICES:
                self._choices[highlight.field] += 1
                if len(self.examples) < _MOST_HIGHLIGHTS or highlight.rank < 2:
                    self.examples[highlight] = example
        if isinstance(result, SlotRound):
            self.dearest = max(self.dearest, result.cost)
            self._learn_reels(result)
        if entry.kind == "book":
            self._learn_names(text)

    def is_a_choice(self, field: str) -> bool:
        return self._choices[field] <= MOST_CHOICES

    def _learn_names(self, text: bytes) -> None:
        while len(self._names) < MOST_SYMBOLS and (found := self._new_name.search(text)):
            self._names.add(found[1])
            self._new_name = _name_other_than(self._names)
        if len(self.wilds) < MOST_SYMBOLS:
            self.wilds.update(name.decode(errors="replace") for name in _WILD.findall(text))

    def _learn_reels(self, result: SlotRound) -> None:
        for board in _boards(result):
            self.shapes[shape_of(board)] += 1
            for symbol in {id(symbol): symbol for reel in board for symbol in reel}.values():
                self._learn_symbol(symbol)
        for name in {name for strip in result.strips for name in strip} - self.symbols.keys():
            self._learn_symbol(Symbol(name=name))
        for spin in spins_of(result):
            self.wilds.update(each.symbol.name for each in spin.expansions)
            self.bonus_reels.update(scatter_reels(spin.board))
            (self.paid_spins if spin is result.spin else self.free_spins).learn(spin, result.capped)

    def _learn_symbol(self, symbol: Symbol) -> None:
        if symbol.name not in self.symbols and len(self.symbols) == MOST_SYMBOLS:
            raise InputError(f"{symbol.name!r} is over the limit of {MOST_SYMBOLS} different symbols")
        if symbol.name not in self.symbols or symbol.scatter or symbol.prize or symbol.multiplier:
            self.symbols[symbol.name] = symbol


_WILD = re.compile(rb'"name":\s*"([^"]{1,40})"[^{}]{0,80}?"wild":\s*true')


def _name_other_than(names: set[bytes]) -> re.Pattern[bytes]:
    """Finds a rare symbol in a book's text, which is far quicker than reading the book."""
    known = b"".join(b"|" + re.escape(name) for name in names)
    return re.compile(rb'"name":\s*"(?!(?:' + known + rb')")([^"]{1,240})"')


def _boards(result: SlotRound) -> Iterator[Board]:
    for spin in spins_of(result):
        yield spin.expanded_board
        yield from [spin.board] * bool(spin.expansions)
        yield from (step.tumble.board for step in spin.steps if step.tumble)
    for feature in (each for each in result.features if isinstance(each, HoldAndWin)):
        yield from (feature.board, *(respin.board for respin in feature.respins))
