"""One offline page of candidates, for a producer who has neither the studio nor the project."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from studio.base.errors import InputError
from studio.base.files import write_text
from studio.documents.templates import render
from studio.handoff.choosing import intact_capture, told_from
from studio.project.own_files import refuse_own
from studio.project.project import Project
from studio.references.changes import Change, changes, changes_between
from studio.references.record import Reference, Version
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
    """The current version, after any other options that nobody has decided on."""
    current, approval = reference.version(), reference.approval
    undecided = (
        each
        for each in reference.options.values()
        if not (approval and each.number in approval.offered) and not reference.verdict(each.number)
    )
    return [*(each for each in undecided if each is not current), current]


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
    page, items = _Page(Judge(root.absolute(), project), make_footage), []
    for done, reference in enumerate(references):
        progress(done, len(references))
        try:
            items.append(page.item(reference))
        except InputError as error:
            left_out.append(error)
        except _Full:
            fitting = f"The first {len(items)} of the {len(references)} references fit. " if items else ""
            raise InputError(
                f"would pass the limit of {MAX_BYTES / 2**20:.0f} MB at {reference.id}. {fitting}"
                "Send fewer references in each page, or capture a shorter range or a smaller size",
                output,
            ) from None
    if not items:
        raise left_out[0] if left_out else InputError("no reference waits for a decision", root)
    settings = project.settings
    review = {"game": settings.name, "code": settings.game_code, "items": items}
    write_text(output, render("review.html.jinja", "studio.handoff", review=review, media=page.media))
    return Sent([item["id"] for item in items], output.stat().st_size, left_out)


class _Full(Exception):
    pass


class _Page:
    def __init__(self, judge: Judge, make_footage: MakeFootage) -> None:
        self.media: dict[str, str] = {}
        """In base64, by the capture's hash."""
        self._judge, self._make_footage = judge, make_footage
        self._room = MAX_BYTES * 3 // 4

    def item(self, reference: Reference) -> dict[str, Any]:
        candidates, approval, judge = candidates_of(reference), reference.approval, self._judge
        approved = None if reference.approved in candidates else reference.approved
        base = approved or candidates[0]
        shown = [
            self._shown(each)
            | {
                "changes": [] if each is base else self._words(changes_between(judge.root, base, each)),
                "since": self._words(changes(judge, each)),
            }
            for each in candidates
        ]
        last = None
        if approved and approval:
            try:
                last = self._shown(approved)
            except InputError as error:
                last = {"number": approved.number, "problem": told_from(judge.root, str(error))}
            last |= {"by": approval.by, "on": str(approval.at.date())}
        return {
            "id": reference.id,
            "state": reference.state.replace("_", " ").capitalize(),
            "proves": reference.proves,
            "newest": reference.versions[-1].sha256,
            "candidates": shown,
            "approved": last,
            "base": base.number if base.captured else None,
            "notes": [
                each.model_dump(include={"version", "by", "frame", "text"}) for each in reference.open_notes
            ],
        }

    def _words(self, found: Sequence[Change]) -> list[tuple[str, str]]:
        return [(change.where, told_from(self._judge.root, change.words)) for change in found]

    def _shown(self, version: Version) -> dict[str, Any]:
        facts = version.model_dump(include={"number", "sha256", "option", "url"}) | {"played": version.played}
        if version.url:
            return facts
        footage = self._make_footage(intact_capture(self._judge.root, version), version, self._room)
        if footage is None:
            raise _Full
        if version.sha256 not in self.media:
            self.media[version.sha256] = b64encode(footage.data).decode()
            self._room -= len(footage.data)
        edges = [round(time, 5) for time in footage.edges_s]
        return facts | {"mime": footage.mime, "edges": edges, "outside": version.captured is None}
