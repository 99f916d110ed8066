"""The rounds in a project's own folder, which play by hand deals by their weights."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from studio.base.errors import InputError
from studio.play.round_file import RoundFile, open_round_file
from studio.project.scenario import Round
from studio.project.settings import Settings
from studio.rounds.entries import identify
from studio.rounds.records import RawRound
from studio.rounds.restaking import at_stake
from studio.rounds.slot import SlotRound
from studio.rounds.stake.published import INDEX, read_modes
from studio.rounds.stake.weights import read_weights
from studio.rounds.summary import Summary

MOST_ROUNDS, MOST_BYTES = 10_000, 256 * 2**20
_TRIES = 20


class Pooled(NamedTuple):
    packed: RawRound
    """Its text is compressed."""
    summary: Summary
    weight: float


class RoundPool:
    """Each mode is read when it is first needed, and may then raise `InputError`."""

    def __init__(self, path: Path, settings: Callable[[], Settings]) -> None:
        self.path, self._settings = path, settings
        self._read: dict[str | None, tuple[RoundFile, list[Pooled]]] = {}

    @cached_property
    def modes(self) -> dict[str, float]:
        """Each one's cost in stakes. A lone file has none."""
        with suppress(InputError):  # Dealing says what is wrong.
            if self.path.name == INDEX:
                return {name: mode.cost for name, mode in read_modes(self.path).items()}
        return {}

    def rounds(self, mode: str | None) -> list[Pooled]:
        return self._mode(mode)[1]

    def deal(
        self, seed: str, stake: int, mode: str | None, wanted: Callable[[Summary], object] = lambda _: True
    ) -> Round:
        """The same seed gives the same round, at any stake."""
        file, rounds = self._mode(mode)
        rounds = [each for each in rounds if wanted(each.summary)]
        *spares, last = random.Random(seed).choices(rounds, [each.weight for each in rounds], k=_TRIES)
        for drawn in spares:
            with suppress(InputError):  # A book is only skimmed until it is dealt.
                return _round_of(file, drawn, stake)
        return _round_of(file, last, stake)

    def _mode(self, mode: str | None) -> tuple[RoundFile, list[Pooled]]:
        if (mode := mode or next(iter(self.modes), None)) not in self._read:
            file = open_round_file(self.path, self._settings(), mode)
            self._read[mode] = file, _pooled(file)
        return self._read[mode]


def _round_of(file: RoundFile, drawn: Pooled, stake: int) -> Round:
    entry = identify(drawn.packed.unpacked(), file.path)
    result = replace(file, bet=stake).scenario(entry).round
    return at_stake(result, stake) if isinstance(result, SlotRound) else result


def _pooled(file: RoundFile) -> list[Pooled]:
    found: list[tuple[str, RawRound, Summary]] = []
    size = 0
    for entry in file.entries():
        size += len(entry.record.text)
        if len(found) == MOST_ROUNDS or size > MOST_BYTES:
            limit = f"{MOST_ROUNDS:,} rounds or {MOST_BYTES // 2**20} MB"
            cause = f"is over the limit of {limit} for play by hand; New Project from Rounds takes a sample"
            raise InputError(cause, file.path)
        with suppress(InputError):  # The round browser lists the broken ones.
            found.append((entry.id, entry.record.packed(), file.summary(entry)))
    weights = dict.fromkeys((round_id for round_id, *_ in found), 1.0)
    if file.weights:
        weights = {round_id: weight for round_id, weight in read_weights(file.weights) if round_id in weights}
    pooled = [Pooled(packed, summary, weights[key]) for key, packed, summary in found if weights.get(key)]
    if not pooled:
        raise InputError("has no round that can be dealt", file.weights or file.path)
    return pooled
