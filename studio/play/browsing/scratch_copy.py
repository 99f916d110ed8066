"""A scratch copy of a file's records, each packed alone: a compressed stream opens only at its start."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import zstandard

from studio.base.files import naming
from studio.play.round_file import RoundFile
from studio.project.scenario import Scenario
from studio.rounds.cards import HAND_COUNTS, STAGES
from studio.rounds.entries import RoundEntry, identify
from studio.rounds.records import RawRound
from studio.rounds.summary import Summary

ROW = np.dtype(
    [
        *((name, np.int64) for name in ("offset", "size", "line", "item", "traits", "payout", "bet")),
        ("id_number", np.float64),
        ("winning_odds", np.int64, (len(STAGES) - 1, max(HAND_COUNTS))),
    ]
)
"""Where a round lies here and in its file, and its summary. `id_number` is NaN for an id in words."""


class ScratchWriter:
    def __init__(self, scratch: BinaryIO) -> None:
        self._scratch, self._pack = scratch, zstandard.ZstdCompressor(level=-1).compress
        self._end = scratch.tell()

    def put(self, entry: RoundEntry, summary: Summary) -> tuple[Any, ...]:
        """Gives the round's `ROW`."""
        record, offset = entry.record, self._end
        size = self._scratch.write(self._pack(record.text))
        self._end += size
        number = float(entry.id) if entry.id.isdecimal() else np.nan
        odds = [(*stage, 0)[: max(HAND_COUNTS)] for stage in summary.winning_odds] or 0
        return (
            offset,
            size,
            record.line,
            record.item,
            summary.traits,
            summary.payout,
            summary.bet,
            number,
            odds,
        )


def fetch(file: RoundFile, scratch: Path, row: np.void) -> Scenario:
    with naming(scratch), scratch.open("rb") as packed:
        packed.seek(int(row["offset"]))
        text = zstandard.decompress(packed.read(int(row["size"])))
    return file.scenario(identify(RawRound(int(row["line"]), text, item=int(row["item"])), file.path))
