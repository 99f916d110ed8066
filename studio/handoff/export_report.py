"""What an export tells the person who ran it. The pack's gallery and manifest have the whole of it."""

from collections.abc import Iterator
from typing import NamedTuple

from studio.approval.value_names import Named, by_group, in_lines
from studio.base.plurals import abridged, counted
from studio.handoff.manifest import GALLERY, Manifest

_MOST_NAMED = 4


class Exported(NamedTuple):
    manifest: Manifest
    unshipped: list[str]
    """Today's changes that the pack lacks. The pack itself does not tell of work in progress."""

    def report(self, in_full: bool = False) -> list[str]:
        """What the pack holds, what it lacks, and what to do about that."""
        pack = self.manifest
        lacks = self._in_full() if in_full else self._in_brief()
        return [f"the {'draft' if pack.draft else 'pack'} has {self.contents}", *lacks, *self._advice()]

    @property
    def contents(self) -> str:
        pack = self.manifest
        return (
            f"{counted(len(pack.references), 'approved reference')}, "
            f"{counted(len(pack.presets), 'preset')} and {counted(len(pack.sounds), 'sound')}"
        )

    @property
    def captures_left_out(self) -> list[str]:
        """Those with the same reason share a line."""
        captures = [each for each in self.manifest.left_out if each.reason != "unapproved"]
        reasons = by_group(Named(each.reason_in_words, each.what) for each in captures)
        return [f"{abridged(names, _MOST_NAMED)}: {reason}" for reason, names in reasons.items()]

    def _in_brief(self) -> Iterator[str]:
        pack = self.manifest
        yield from (f"left out {each}" for each in self.captures_left_out)
        if unseen := [each.what for each in pack.left_out if each.reason == "unapproved"]:
            yield f"left out {abridged(unseen, _MOST_NAMED)}: not seen or heard in any approved capture"
        if pack.unapproved:
            count = counted(len(pack.unapproved), "value")
            yield f"not approved, but in the pack: {count} that no approved capture shows"
        if self.unshipped:
            yield f"changed since, and not in the pack: {abridged(self.unshipped, _MOST_NAMED, '; ')}"

    def _in_full(self) -> Iterator[str]:
        pack = self.manifest
        yield from (f"left out {each}" for each in pack.left_out_in_brief)
        for line in in_lines(each.named for each in pack.unapproved):
            yield f"not approved, but in the pack: {line}"
        yield from (f"changed since, and not in the pack: {each}" for each in self.unshipped)

    def _advice(self) -> Iterator[str]:
        pack = self.manifest
        is_whole = pack.otherwise_as_in and not (pack.left_out or pack.unapproved or self.unshipped)
        if pack.draft or is_whole:
            return
        yield "to add to it, capture with `winstage ref update`, and approve with `winstage ref approve`"
        if pack.otherwise_as_in:
            yield f"{GALLERY} in the pack lists all that is left out or not approved, as does --verbose"
        else:
            yield "no capture is approved, so the pack has no values; a draft (--draft) has today's"
