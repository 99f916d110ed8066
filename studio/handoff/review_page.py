"""One offline page of candidates, for a producer who has neither the studio nor the project."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from studio.base.errors import InputError
from studio.base.files import write_text
from studio.documents.templates import render
from studio.handoff.pack_contents import intact_capture, told_from
from studio.handoff.reply_file import Identity
from studio.project.own_files import refuse_own
from studio.project.project import Project
from studio.project.timing import Timing
from studio.references.history import Decision, Note
from studio.references.record import Reference, Version
from studio.references.replay import WHOLE_ROUND
from studio.references.stale_reasons import Change, changes, changes_between
from studio.references.staleness import Judge
from studio.references.store import load_reference, load_references

MAX_BYTES = 200 * 2**20
"""Of the page's captures, as base64. A browser holds them all in memory."""


class Footage(NamedTuple):
    """A capture in a form that browsers show."""

    mime: str
    data: bytes
    edges_s: Sequence[float]
    """When each of the capture's frames starts, and then when the last one ends."""


MakeFootage: TypeAlias = Callable[[Path, Version, int], Footage | None]
"""Given the bytes that are left to it, and None if they are too few."""


class Sent(NamedTuple):
    ids: list[str]
    size_bytes: int
    left_out: list[InputError]


def candidates_of(reference: Reference) -> list[Version]:
    """The current version, after any other options that are undecided or disputed."""
    current, approval, standing = reference.version(), reference.approval, reference.standing
    undecided = (
        each
        for each in reference.options.values()
        if each in reference.proposals and not (approval and each.number in approval.offered)
        if not standing.verdict(each.number) or standing.dispute(each.number)
    )
    return [*(each for each in undecided if each is not current), current]


def companions_of(reference: Reference) -> list[Version]:
    """What the candidates can be compared with, the most telling first."""
    candidates = candidates_of(reference)
    wanted = [
        *(_sent_back_before(reference, each) for each in candidates),
        reference.approved,
        *reversed(reference.evidence),
        *(reference.version(note.version) for note in reversed(reference.open_notes)),
    ]
    return list({each.number: each for each in wanted if each and each not in candidates}.values())


def _sent_back_before(reference: Reference, candidate: Version) -> Version | None:
    """The version whose request for changes it answers: of its own option, if there is one."""
    approved = reference.approved.number if reference.approved else 0
    sent_back = (
        each
        for each in reference.proposals
        if approved < each.number < candidate.number and reference.verdict(each.number) == "changes-requested"
    )
    return max(sent_back, key=lambda each: (each.option == candidate.option, each.number), default=None)


def send_for_review(
    root: Path,
    project: Project,
    output: Path,
    make_footage: MakeFootage,
    ids: Sequence[str] = (),
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Sent:
    """By default, of every reference that waits for a decision."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError("a review page's name should end in .html", output)
    refuse_own(root, project, output)
    left_out: list[InputError] = []
    if ids:
        references = list({(each := load_reference(root, name)).id: each for name in ids}.values())
    else:
        references, left_out = load_references(root)
        references = [each for each in references if each.waits]
    page, sent = _Page(Judge(root.absolute(), project), make_footage), list[Reference]()
    for done, reference in enumerate(references):
        progress(done, 2 * len(references))
        try:
            for candidate in candidates_of(reference):
                page.embed(candidate)
            sent.append(reference)
        except InputError as error:
            left_out.append(error)
        except _Full:
            fitting = f"The first {len(sent)} of the {len(references)} references fit. " if sent else ""
            raise InputError(
                f"would pass the limit of {MAX_BYTES / 2**20:.0f} MB at {reference.id}. {fitting}"
                "Send fewer references in each page, or capture a shorter range or a smaller size",
                output,
            ) from None
    if not sent:
        raise left_out[0] if left_out else InputError("no reference waits for a decision", root)
    items = []  # After all the candidates, so that a long recording beside one does not crowd out another.
    for done, (reference, title) in enumerate(zip(sent, _titles(sent, project.timing), strict=True)):
        progress(len(references) + done, 2 * len(references))
        items.append(page.item(reference, title))
    settings = project.settings
    review = {"game": settings.name, "code": settings.game_code, "items": items}
    write_text(output, render("review.html.jinja", "studio.handoff", review=review, media=page.media))
    return Sent([each.id for each in sent], output.stat().st_size, left_out)


class _Full(Exception):
    pass


class _Page:
    def __init__(self, judge: Judge, make_footage: MakeFootage) -> None:
        self.media: dict[str, str] = {}
        """In base64, by the capture's hash."""
        self._judge, self._make_footage = judge, make_footage
        self._room = MAX_BYTES * 3 // 4
        self._shown: dict[str, dict[str, Any]] = {}

    def embed(self, version: Version) -> dict[str, Any]:
        """How the page shows it. Raises `_Full`."""
        if version.url:
            return {"url": version.url}
        path = intact_capture(self._judge.root, version)
        if version.sha256 not in self._shown:
            if (footage := self._make_footage(path, version, self._room)) is None:
                raise _Full
            self.media[version.sha256] = b64encode(footage.data).decode()
            self._room -= len(footage.data)
            edges = [round(time, 5) for time in footage.edges_s]
            self._shown[version.sha256] = {"mime": footage.mime, "edges": edges}
        return self._shown[version.sha256]

    def item(self, reference: Reference, title: str) -> dict[str, Any]:
        """It lists every decision that counts, since the reviewer's own are recorded as having seen them."""
        candidates, companions = candidates_of(reference), companions_of(reference)
        versions = {each.number: _facts(reference, each) for each in reference.versions}
        for each in (*candidates, *companions):
            versions[each.number] |= self._embed_if_possible(each)
        for each in candidates:
            versions[each.number] |= self._differences(reference, each)
        objections, withdrawn = reference.standing.objections, reference.withdrawn
        return {
            "id": reference.id,
            "title": title,
            "proves": reference.proves,
            "versions": list(versions.values()),
            "candidates": [each.number for each in candidates],
            "companions": [each.number for each in companions],
            "decisions": [
                each.model_dump(mode="json", include={"id", "version", "by", "at", "verdict", "comment"})
                | {"objects": each in objections}
                for each in reference.decisions
                if each.id not in withdrawn
            ],
            "notes": [
                each.model_dump(mode="json", exclude={"kind", "sha256"}) for each in reference.open_notes
            ],
            "recorded": [each.id for each in reference.history if isinstance(each, Decision | Note)],
            "withdrawn": sorted(withdrawn),
        }

    def _embed_if_possible(self, version: Version) -> dict[str, Any]:
        try:
            return self.embed(version)
        except InputError as error:
            return {"problem": told_from(self._judge.root, str(error))}
        except _Full:
            return {"problem": "It is too large for this page. Ask for the file."}

    def _differences(self, reference: Reference, candidate: Version) -> dict[str, Any]:
        """From what it answers, from what is approved, or else from the first option."""
        bases = [each for each in (_sent_back_before(reference, candidate), reference.approved) if each]
        bases = [each for each in bases or candidates_of(reference)[:1] if each is not candidate]
        return {
            "changes": [
                {"from": each.number, "lines": self._between(each, candidate)}
                for each in bases
                if each.captured and candidate.captured
            ],
            "since": self._words(changes(self._judge, candidate)),
        }

    def _between(self, older: Version, newer: Version) -> list[tuple[str, str]]:
        try:
            return self._words(changes_between(self._judge.root, older, newer))
        except InputError as error:
            return self._words([Change("its kept values", str(error))])

    def _words(self, found: Sequence[Change]) -> list[tuple[str, str]]:
        return [(change.where, told_from(self._judge.root, change.words)) for change in found]


def _facts(reference: Reference, version: Version) -> dict[str, Any]:
    roles = {
        "real game": version.type == "implementation capture",
        "evidence": version in reference.evidence,
        "approved": version is reference.approved,
        "disputed": version.number in reference.disputes,
        "sent back": reference.verdict(version.number) == "changes-requested",
        "candidate": version in candidates_of(reference),
    }
    return Identity(sha256=version.sha256, added_at=version.at).model_dump(mode="json") | {
        "number": version.number,
        "option": version.option,
        "played": version.played,
        "role": next(filter(roles.get, roles), "earlier"),
    }


def _titles(references: Sequence[Reference], timing: Timing) -> list[str]:
    """Each says as little as tells it from the others."""
    choices = [_names(each, timing) for each in references]
    counts = Counter(name for names in choices for name in set(names))
    return [next(name for name in names if counts[name] == 1) for names in choices]


def _names(reference: Reference, timing: Timing) -> list[str]:
    replay = reference.recipe.replay if reference.recipe else None
    state, scenario = timing.path_now(reference.state), replay.scenario if replay else None
    played = f"{state}: {scenario}" if scenario and scenario != state else state
    names = [played if state == WHOLE_ROUND else state, played]
    names += [f"{played}, {replay.take.orientation}"] if replay else []
    names.append(f"{played} ({reference.id.rpartition('-')[2]})")
    return [*(name.replace("_", " ").capitalize() for name in names), reference.id]
