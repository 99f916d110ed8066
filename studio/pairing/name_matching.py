"""Which symbol and state each of some skeletons' animations is likely meant for."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from studio.project.changes.symbol_edits import lines_of
from studio.project.intake.frame_matching import match_frames
from studio.project.names import words_of
from studio.project.project import Project
from studio.project.symbols import State
from studio.skeletons.facts import Facts

_STATE_WORDS: dict[State, tuple[str, ...]] = {
    "idle": ("idle", "static", "still", "rest"),
    "spin": ("spin", "spinning", "blur"),
    "land": ("land", "landing", "stop", "drop", "appear"),
    "anticipate": ("anticipate", "anticipation", "tease"),
    "win": ("win", "winning", "pay", "payout", "match"),
    "dim": ("dim", "lose"),
    "remove": ("remove", "explode", "explosion", "destroy", "burst", "pop"),
    "trigger": ("trigger", "activate"),
}
_MULTIPLIER = re.compile(r"(\d{1,6})x|x(\d{1,6})")


class Pairing(NamedTuple):
    key: str
    animation: str
    symbol: str = ""
    """Empty for an animation that is no symbol's."""
    state: State = "win"
    multiplier: int | None = None
    is_guess: bool = False

    @property
    def cell(self) -> tuple[str, int | None, State]:
        """Of the symbol table."""
        return self.symbol, self.multiplier, self.state


def symbols_of(project: Project) -> list[str]:
    lines = lines_of(project) if project.reels else []
    return [*dict.fromkeys(line.symbol for line in lines if line and line.symbol)]


def multiplier_in(animation: str) -> int | None:
    found = next(filter(None, map(_MULTIPLIER.fullmatch, words_of(animation))), None)
    return found and int(found[1] or found[2])


def proposed(project: Project, skeletons: Mapping[str, Facts]) -> list[Pairing]:
    """One for each animation. Of several that fit one cell, the plainest name gets it, as a guess."""
    symbols = symbols_of(project)
    pairings = [_likely(symbols, key, name) for key, each in skeletons.items() for name in each.animations]
    rivals = defaultdict(list)
    for each in pairings:
        rivals[each.cell].append(each)

    def settled(pairing: Pairing) -> Pairing:
        own = rivals[pairing.cell]
        best = min(own, key=lambda each: (each.is_guess, len(words_of(each.animation))))
        if not pairing.symbol or pairing is not best:
            return pairing._replace(symbol="", is_guess=False)
        return pairing._replace(is_guess=best.is_guess or sum(not each.is_guess for each in own) > 1)

    return [*map(settled, pairings)]


def _likely(symbols: list[str], key: str, animation: str) -> Pairing:
    by_key, by_name = match_frames(symbols, [key]), match_frames(symbols, [animation])
    # A skeleton that is called `bonus_intro` is only perhaps the BONUS symbol.
    is_called_so = len(re.findall(r"[^\W\d_]+", key)) == 1
    sure = [*(by_key.sure if is_called_so else ()), *(() if by_key.sure else by_name.sure)]
    alike = [each for each in symbols if each.casefold() == key.casefold()]
    symbol = next(iter([*alike, *sure, *by_key.sure, *by_key.guesses]), "")
    words = words_of(animation)
    states = [state for word in reversed(words) for state, own in _STATE_WORDS.items() if word in own]
    is_sure = bool(states) and symbol in (*alike, *sure)
    return Pairing(key, animation, symbol, next(iter(states), "win"), multiplier_in(animation), not is_sure)
