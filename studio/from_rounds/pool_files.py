"""Writes a project's `rounds` folder: a weighted sample of each mode, as a maths team would publish it."""

import csv
import json
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import zstandard

from studio.base.errors import InputError
from studio.from_rounds.highlights import slug
from studio.play.round_file import RoundFile
from studio.play.round_pool import MOST_BYTES
from studio.project.names import unused_name
from studio.rounds.entries import RoundEntry
from studio.rounds.sampling import WeightedSample
from studio.rounds.stake.published import INDEX, find_config
from studio.rounds.stake.weights import read_weights

KEPT_OF_A_MODE = 1000


class PoolWriter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modes: dict[str, dict[str, object]] = {}
        folder.mkdir()

    def add(self, file: RoundFile, entries: Iterable[RoundEntry]) -> None:
        """Takes every one of a mode's `entries`."""
        kept = _by_weight(file.weights, entries) if file.weights else _evenly(entries)
        if not kept:
            return
        stem = unused_name(slug(file.mode, "base"), self._modes)
        mode = {"name": file.mode or stem, "cost": file.game.cost, "events": f"books_{stem}.jsonl.zst"}
        size, lines = 0, []
        with zstandard.open(self._folder / str(mode["events"]), "wb") as books:
            for round_id, packed, weight in kept:
                # JSON has no bare line break within a string, so a record that spans lines can be joined.
                text = b" ".join(zstandard.decompress(packed).strip().splitlines()) + b"\n"
                if (size := size + len(text)) > MOST_BYTES:
                    break
                books.write(text)
                lines.append((round_id, f"{weight:.0f}" if weight.is_integer() else repr(weight)))
        if file.weights:
            mode["weights"] = table = f"lookUpTable_{stem}.csv"
            with (self._folder / table).open("w", encoding="utf-8", newline="") as out:
                csv.writer(out, lineterminator="\n").writerows(lines)
        if config := find_config(file.path):
            shutil.copyfile(config, self._folder / "config_fe_game.json")
        self._modes[stem] = mode
        index = json.dumps({"modes": [*self._modes.values()]}, indent=2)
        (self._folder / INDEX).write_text(index + "\n", encoding="utf-8", newline="\n")


def _packed(entry: RoundEntry) -> tuple[str, bytes]:
    return entry.id, zstandard.compress(entry.record.text, 1)


def _evenly(entries: Iterable[RoundEntry]) -> list[tuple[str, bytes, float]]:
    sample = WeightedSample[tuple[str, bytes]](KEPT_OF_A_MODE)
    for entry in entries:
        sample.offer(1.0, partial(_packed, entry))
    return [(*packed, 1.0) for packed, _ in sample.kept()]


def _by_weight(table: Path, entries: Iterable[RoundEntry]) -> list[tuple[str, bytes, float]]:
    """The sample is drawn from the table alone, so that no weight need be held for the other books."""
    sample = WeightedSample[str](KEPT_OF_A_MODE)
    for round_id, weight in read_weights(table):
        sample.offer(weight, partial(str, round_id))
    wanted, found, has_rounds = dict(sample.kept()), [], False
    for entry in entries:
        has_rounds = True
        if entry.id in wanted:
            found.append((*_packed(entry), wanted.pop(entry.id)))
    if has_rounds and not found:
        raise InputError("gives a weight to none of its mode's books", table)
    return found
