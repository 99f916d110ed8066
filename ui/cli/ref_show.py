"""What `winstage ref show` prints."""

from collections.abc import Iterator

from studio.references.build_result_words import summary_in_words
from studio.references.decision_words import disputes_in_words, fate_of
from studio.references.history import Comparison, Decision, Entry, Note, Withdrawal
from studio.references.record import Reference, Version
from studio.references.stale_reasons import changes
from studio.references.staleness import Judge


def reference_lines(judge: Judge, reference: Reference) -> Iterator[str]:
    yield f"{reference.id}  {reference.status}"
    yield f"Proves: {reference.proves}"
    yield from disputes_in_words(reference)
    for version in reference.versions:
        yield ""
        yield from _version_lines(judge, reference, version)


def _version_lines(judge: Judge, reference: Reference, version: Version) -> Iterator[str]:
    found = changes(judge, version)
    facts = (
        version.type,
        "evidence" if version in reference.evidence else "",
        version.option and f"option {version.option}",
        "disputed" if version.number in reference.disputes else reference.verdict(version.number),
        "stale" if found else "",
    )
    yield f"v{version.number}  {version.link}  ({', '.join(filter(None, facts))})"
    if version.played:
        yield f"    played: {version.played}"
    yield from (f"    {change}" for change in found)
    for entry in (each for each in reference.history if each.version == version.number):
        yield f"    {entry.at.astimezone():%Y-%m-%d %H:%M}  {entry.by}  {_said(reference, entry)}"


def _said(reference: Reference, entry: Entry) -> str:
    if isinstance(entry, Decision):
        fate = fate_of(reference, entry)
        return (
            entry.verdict + (f" ({fate})" if fate else "") + (f": {entry.comment}" if entry.comment else "")
        )
    if isinstance(entry, Note):
        closed = "withdrawn" if entry.id in reference.withdrawn else "resolved"
        state = "open" if entry in reference.open_notes else closed
        return f"note {entry.id} ({state}) on {entry.place}: {entry.text or 'a drawing'}"
    if isinstance(entry, Comparison):
        return (
            f"compared with {entry.result.video} ({entry.result.outcome}): {summary_in_words(entry.result)}"
        )
    if isinstance(entry, Withdrawal):
        return f"withdrew {reference.entry_in_words(entry.of)}"
    return f"{'resolved' if entry.resolved else 'reopened'} note {entry.note}"
