"""Bringing a saved review into the project. The result does not depend on the order in which files arrive."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from studio.base.errors import InputError
from studio.base.model import validate
from studio.base.plurals import abridged
from studio.handoff.reply_file import (
    Identity,
    Reply,
    Said,
    SaidDecision,
    SaidNote,
    SaidWithdrawal,
    read_reply,
)
from studio.project.project import Project
from studio.project.storage import load_project
from studio.references.decision_words import decision_in_words, disputes_in_words, fate_of
from studio.references.hashing import hash_data
from studio.references.history import Decision, Entry, Note, Withdrawal, frames_in_words
from studio.references.record import Reference, Version
from studio.references.review import extended
from studio.references.stale_reasons import changes
from studio.references.staleness import Judge
from studio.references.store import load_reference, load_references, locked, record_path, save

_CHANGES_TOLD = 3
_BRIEF = 200


class Imported(NamedTuple):
    by: str
    added: list[str]
    known: list[str]
    """Those that an earlier import added."""
    refused: list[str]
    notices: list[str]
    """Where the project now stands otherwise than the review would suggest."""


def import_reply(root: Path, path: Path, project: Project | None = None) -> Imported:
    """Each remark is applied or refused by itself. Staleness goes by `project`, or by the saved one."""
    reply = read_reply(path)
    result = Imported(reply.by, [], [], [], [])
    places: dict[object, tuple[Reference, Version]] = {}
    by_reference: dict[str, list[tuple[Said, Version]]] = defaultdict(list)
    remarks: list[Said] = [*(reply.withdrawals or ()), *reply.notes, *reply.decisions]
    for said in remarks:
        try:
            if (key := (said.reference, said.version, said.sha256, said.added_at)) not in places:
                places[key] = _locate(root, said)
            by_reference[places[key][0].id].append((said, places[key][1]))
        except InputError as error:
            result.refused.append(_refusal(said, error))
    touched: dict[tuple[str, int], list[Said]] = defaultdict(list)
    for ref_id, about_it in by_reference.items():
        for said, version in _recorded(root, ref_id, about_it, result):
            touched[ref_id, version.number].append(said)
    for (ref_id, number), own in touched.items():
        reference = load_reference(root, ref_id)
        disputes = (f"{ref_id} {each}" for each in disputes_in_words(reference))
        result.notices.extend([each for each in disputes if each not in result.notices])
        result.notices.extend(_fates(reference, own))
        result.notices.extend(_left_behind(reference, number, own, reply))
        if any(map(_approves, own)) and reference.verdict(number) == "approved":
            result.notices.extend(_staleness(root, project, reference, number))
    return result


def _recorded(
    root: Path, ref_id: str, remarks: list[tuple[Said, Version]], result: Imported
) -> list[tuple[Said, Version]]:
    """Those that are now on record. The record is saved once, however many they are."""
    added, known, refused, kept = [], [], [], []
    try:
        with locked(root):
            reference = before = load_reference(root, ref_id)
            for said, version in remarks:
                words = f"{ref_id} v{version.number} {_in_words(said, reference)}"
                try:
                    if _on_record(reference, said):
                        known.append(words)
                    else:
                        entries = _entries(reference, version, said, result.by)
                        reference = extended(root, reference, entries, once=True)
                        added.append(words + _asides(reference, version, said))
                    kept.append((said, version))
                except InputError as error:
                    refused.append(_refusal(said, error))
            if reference is not before:
                save(root, reference)
    except InputError as error:
        result.refused.extend(_refusal(said, error) for said, _ in remarks)
        return []
    result.added.extend(added)
    result.known.extend(known)
    result.refused.extend(refused)
    return kept


def _refusal(said: Said, error: InputError) -> str:
    return f"{said.reference} v{said.version} {_in_words(said)}: {error.cause}"


def _locate(root: Path, said: Said) -> tuple[Reference, Version]:
    """By its hash, since a merge may have renumbered the version or the reference."""
    for each in _series(root, said.reference):
        if (version := _match(each, said, said.version)) and said.added_at in (None, version.at):
            return each, version
    reference = load_reference(root, said.reference)
    if version := _match(reference, said, said.version):
        return reference, version
    raise InputError("it is about another capture than those that this project has")


def _series(root: Path, ref_id: str) -> Iterator[Reference]:
    """That reference, and then all whose IDs differ from it only in number."""
    if record_path(root, ref_id).exists():
        yield load_reference(root, ref_id)
    _, code, state, _ = ref_id.split("-")
    yield from (each for each in load_references(root, state).references if each.id.split("-")[1] == code)


def _match(reference: Reference, identity: Identity, number: int | None = None) -> Version | None:
    alike = (each for each in reference.versions if each.sha256 == identity.sha256)
    return max(alike, key=lambda each: (each.at == identity.added_at, each.number == number), default=None)


def _on_record(reference: Reference, said: Said) -> bool:
    """Even under a name that has since been spelled differently."""
    if isinstance(said, SaidWithdrawal):
        return said.of in reference.withdrawn
    return any(_is(entry, said) for entry in reference.history)


def _is(entry: Entry, said: Said) -> bool:
    if isinstance(said, SaidDecision) and isinstance(entry, Decision):
        alike = (entry.sha256, entry.at, entry.verdict, entry.comment) == _content(said)
        return entry.id == said.id if said.id else alike
    return isinstance(said, SaidNote) and isinstance(entry, Note) and entry.id == said.id


def _content(said: SaidDecision) -> tuple[Any, ...]:
    return said.sha256, said.at, said.verdict, said.text


def _approves(said: Said) -> bool:
    return isinstance(said, SaidDecision) and said.verdict == "approved"


def _entries(reference: Reference, version: Version, said: Said, by: str) -> list[Entry]:
    about = {"version": version.number, "sha256": version.sha256, "at": said.at, "by": by}
    if isinstance(said, SaidWithdrawal):
        return [validate(Withdrawal, about | {"of": said.of})]
    if isinstance(said, SaidNote):
        own = said.model_dump(include={"id", "text", "frame", "last_frame", "strokes"})
        return [validate(Note, about | own)]
    fields = about | {"verdict": said.verdict, "comment": said.text}
    if said.id is None:
        return _from_first_release(reference, version, said, fields)
    offered = {each.number for identity in said.offered if (each := _match(reference, identity))}
    implied = {other for each in reference.decisions if each.id in said.seen for other in each.seen}
    seen = [each for each in dict.fromkeys(said.seen) if each not in implied]
    known = {"id": said.id, "offered": sorted({version.number, *offered}), "seen": seen}
    return [validate(Decision, fields | known)]


def _from_first_release(
    reference: Reference, version: Version, said: SaidDecision, fields: dict[str, Any]
) -> list[Entry]:
    """That page showed the last approval and no objection. Only a reviewer's own words go by the clock."""
    later = (each for each in reference.versions if each.number >= version.number)
    newest = next((each for each in later if each.sha256 == said.newest), version)
    earlier = (each for each in reference.versions if each.number <= newest.number and each.at <= newest.at)
    own = [each for each in reference.decisions if each.by.casefold() == fields["by"].casefold()]
    shown = (
        each
        for each in reference.decisions
        if each.verdict == "approved" and version.number not in each.offered
    )
    known = {
        "id": hash_data(*map(str, _content(said)))[:16],
        "offered": sorted({version.number, *(each.number for each in earlier)}),
        "seen": sorted({each.id for each in (*shown, *(each for each in own if each.at <= said.at))}),
    }
    decision = validate(Decision, fields | known)
    if since := next((each for each in own if each.at > said.at and each.version == version.number), None):
        about = since.model_dump(include={"version", "sha256", "by", "at"})
        return [decision, validate(Withdrawal, about | {"of": decision.id})]
    return [decision]


def _in_words(said: Said, reference: Reference | None = None) -> str:
    if isinstance(said, SaidWithdrawal):
        return f"withdrew {reference.entry_in_words(said.of) if reference else 'an earlier remark'}"
    if isinstance(said, SaidNote):
        what = f"{'note' if said.text else 'drawing'} on {frames_in_words(said.frame, said.last_frame)}"
    else:
        what = said.verdict.replace("-", " ")
    return what + _quoted(said.text)


def _quoted(text: str) -> str:
    return f" {text[:_BRIEF]!r}" if text else ""


def _asides(reference: Reference, version: Version, said: Said) -> str:
    remarks = (each for each in reference.history if isinstance(each, Decision | Note) and _is(each, said))
    newer = (each for each in reference.proposals if each.number > version.number)
    asides = {
        f"the page called it {said.reference} v{said.version}": (reference.id, version.number)
        != (said.reference, said.version),
        "since withdrawn": any(each.id in reference.withdrawn for each in remarks),
        "there is a newer version": any(each.option == version.option for each in newer),
    }
    return "".join(f" ({words})" for words, holds in asides.items() if holds)


def _fates(reference: Reference, own: list[Said]) -> Iterator[str]:
    """Of the review's decisions that do not simply stand. A dispute is told by itself."""
    for decision in reference.decisions:
        if any(_is(decision, said) for said in own):
            fate = fate_of(reference, decision)
            if fate not in ("", "disputed"):
                yield f"{reference.id}: {decision_in_words(decision, _BRIEF)}, but that is {fate}."


def _left_behind(reference: Reference, number: int, own: list[Said], reply: Reply) -> Iterator[str]:
    """The first release's page did not say what its reviewer took back."""
    if reply.withdrawals is not None:
        return
    approvals = [reference.approval] if reference.approval else []
    standing: list[Note | Decision] = [*reference.open_notes, *reference.standing.objections, *approvals]
    for each in standing:
        if (each.version, each.by) == (number, reply.by) and not any(_is(each, said) for said in own):
            yield (
                f"{reference.id} v{number}: {reference.entry_in_words(each.id)} by {each.by} "
                "stays on record, though it is not in this file. An older Winstage made the page, "
                "which could not say what was taken back."
            )


def _staleness(root: Path, project: Project | None, reference: Reference, number: int) -> Iterator[str]:
    name = f"{reference.id} v{number}"
    try:
        found = changes(Judge(root, project or load_project(root)), reference.version(number))
    except InputError as error:
        yield f"{name} could not be checked against the project's values: {error}"
        return
    if found:
        told = abridged(found, _CHANGES_TOLD, "; ")
        yield f"{name} is approved but stale: the project has changed since it was captured ({told})."
