"""Reading the history of a format 1 record, in which only its place said what a decision overruled."""

from collections import Counter
from typing import Any

from studio.references.hashing import hash_data

_MOST_VERSIONS = 10_000


def with_linked_decisions(history: list[Any]) -> list[Any]:
    """Each has seen the one before it. Its id comes from its content, so that clones agree on it."""
    entries, seen, repeats = [], list[Any](), Counter[str]()
    for entry in history:
        if isinstance(entry, dict) and entry.get("kind") == "decision":
            if isinstance(newest := entry.get("newest_seen"), int) and newest <= _MOST_VERSIONS:
                kept = {key: value for key, value in entry.items() if key != "newest_seen"}
                offered = list(range(1, newest + 1))
                repeats[said := hash_data(kept)] += 1
                entry = kept | {"id": hash_data(said, repeats[said])[:8], "offered": offered, "seen": seen}
            seen = [entry.get("id")]
        entries.append(entry)
    return entries
