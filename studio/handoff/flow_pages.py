"""The pack's flow document, written from the pack's own values."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from studio.capture.shoot import MakeRenderer
from studio.documents.compose import Edition
from studio.documents.model import Item, Paragraph, Table
from studio.documents.write import write_document
from studio.handoff import project_copy
from studio.handoff.manifest import DRAFT_NOTICE, Manifest
from studio.handoff.pack_contents import PackContents
from studio.project.project import Project
from studio.references.summary import ReferenceSummary


def write_flow_pages(
    root: Path,
    project: Project,
    made: Path,
    choice: PackContents,
    manifest: Manifest,
    renderer: MakeRenderer | None,
) -> None:
    """`project` is the pack's copy, and `root` the folder that it came from."""
    edition = Edition(
        references=list(_lines(choice, manifest)),
        records=root,
        approval=list(_approval(manifest)),
        draft_notice=DRAFT_NOTICE if manifest.draft else "",
    )
    outputs = made / "flow.md", made / "flow.html"
    write_document(made / project_copy.FOLDER, project, *outputs, make_renderer=renderer, edition=edition)


def _lines(choice: PackContents, manifest: Manifest) -> Iterator[ReferenceSummary]:
    packed = {each.id: each for each in manifest.references}
    for reference in choice.references:
        line = ReferenceSummary(
            reference.id, reference.state, "", "video", reference.proves, reference.status, False
        )
        if own := packed.get(reference.id):
            line = replace(line, link=own.link, type=own.type, status="approved")
            yield replace(line, version=own.version, approved_version=own.version)
        elif version := reference.current:
            yield replace(line, type=version.type, version=version.number)
        else:
            yield line


def _approval(manifest: Manifest) -> Iterator[Item]:
    if manifest.draft:
        return
    yield Paragraph(
        "This document gives the values of the hand-off pack. No approved capture shows those below. They, "
        f"the game's rules and this prose are as they were when {manifest.otherwise_as_in} was captured."
    )
    if groups := manifest.unapproved_by_group:
        yield Table(("Not approved", "Which"), [(group, ", ".join(names)) for group, names in groups.items()])
