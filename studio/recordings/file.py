"""The `.winrec` file: a log from a round's opening on, the project's values and its assets' hashes."""

from collections import Counter
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from studio.base.errors import InputError
from studio.base.files import read_json
from studio.base.model import FileModel, validate
from studio.base.time import SECOND
from studio.rounds.cards import BOARD_SIZE, TableState
from studio.timeline.log import Answer, Press, Take

SUFFIX = ".winrec"
MAX_BYTES = 16 * 2**20
MAX_ROUNDS = 200
MAX_ENTRIES = 20_000
MAX_PRESSES_A_ROUND = 200
MAX_HOURS = 24


class RecordingFile(FileModel):
    finished: bool = Field(description="False if the game was still waiting for an answer or at a popup.")
    take: Take
    values: dict[str, dict[str, Any]]
    media: dict[str, str] = Field(description="Each asset's hash, by its key.")

    @model_validator(mode="after")
    def _is_play_by_hand(self) -> Self:
        log, opening = self.take.log, self.take.opening
        if len(log) > MAX_ENTRIES:
            raise ValueError(f"has {len(log):,} entries; the limit is {MAX_ENTRIES:,}")
        if not (opening and log and isinstance(log[0], Press) and log[0].opens_round and self.take.open):
            raise ValueError("take: should be open, and start with an opening and a wager")
        times = [entry.at for entry in log if entry.at is not None]
        if len(times) < len(log) or times[0] != 0 or any(first > then for first, then in pairwise(times)):
            raise ValueError("take.log: every entry needs a time, in order from 0")
        if times[-1] > MAX_HOURS * 3600 * SECOND:
            raise ValueError(f"is longer than the limit of {MAX_HOURS} hours")
        presses = Counter(accumulate(int(entry.opens_round) for entry in log if isinstance(entry, Press)))
        if len(presses) > MAX_ROUNDS or max(presses.values()) > MAX_PRESSES_A_ROUND:
            raise ValueError(f"the limit is {MAX_ROUNDS} rounds, of {MAX_PRESSES_A_ROUND} presses each")
        for state in (opening.state, *(entry.state for entry in log if isinstance(entry, Answer))):
            if isinstance(state, TableState) and not _is_possible(state):
                raise ValueError(f"take: the table of round {state.round_id[:40]!r} contradicts itself")
        return self


def _is_possible(table: TableState) -> bool:
    hands = {*table.winners, *(bet.hand for bet in table.bets)}
    return (
        len(table.statuses) == len(table.hands)
        and hands <= set(range(len(table.hands)))
        and len(table.board) == BOARD_SIZE[table.stage or "hole"]
    )


def read_recording_file(path: Path) -> RecordingFile:
    data = read_json(path, MAX_BYTES)
    if not isinstance(data, dict) or not {"format", "take"} <= data.keys():
        raise InputError("is not a Winstage recording", path)
    validate(FileModel, {"format": data["format"]}, path)  # Alone, since a newer one fails in other ways too.
    return validate(RecordingFile, data, path)
