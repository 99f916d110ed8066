"""The phase sheet, the visual references, the animation blocks and the popups."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from studio.blocks.block import Block, Field, no_link
from studio.blocks.field_words import OUT_OF_SCOPE
from studio.blocks.tables import phase_sheet, popup_inventory
from studio.documents.model import (
    Badge,
    Cell,
    Evidence,
    Fields,
    Heading,
    Inline,
    Item,
    Link,
    Paragraph,
    Points,
    Table,
    Tone,
    block_anchor,
)
from studio.project.project import Project
from studio.project.prose import TODO
from studio.references.summary import ReferenceSummary, placeholder_id

Linker: TypeAlias = Callable[[str], Inline]
"""Turns a reference's link into one that leads there from the document."""

_TONES: dict[str, Tone] = {"approved": "good", "candidate": "open"}


def phases(blocks: Sequence[Block]) -> Iterator[Item]:
    rows: list[Sequence[Cell]] = [
        (
            Link(row.phase, f"#{block_anchor(row.phase)}"),
            row.about,
            Points(row.duration),
            row.assets,
            ". ".join(filter(None, (row.exemption, row.comment))),
        )
        for row in phase_sheet(blocks)
    ]
    yield Paragraph(
        "Durations come from the timing table, for a phase that is not skipped. Where one depends on the "
        "round, each case is given."
    )
    yield Table(("Phase", "What the player sees", "Duration", "Assets", "Comment"), rows)


def references(
    project: Project, blocks: Sequence[Block], given: Sequence[ReferenceSummary], link: Linker
) -> Iterator[Item]:
    yield Paragraph(
        "A reference shows how a state should look and move. The game does not load it, so its approval "
        "says nothing of the assets."
    )
    if exempt := [(each.phase, each.exemption) for each in blocks if each.exemption and not each.references]:
        yield Table(("State", "Needs no reference"), exempt)
    for block in blocks:
        wanted = ReferenceSummary(
            placeholder_id(project, block.phase),
            block.phase,
            "",
            "storyboard",
            block.about,
            "placeholder",
            False,
        )
        for each in block.references or (() if block.exemption else (wanted,)):
            yield from _reference(each, link)
    for each in given:
        if all(each.state != block.phase for block in blocks):
            yield from _reference(each, link)


def _reference(reference: ReferenceSummary, link: Linker) -> Iterator[Item]:
    status: list[Inline] = [Badge(reference.status, _TONES.get(reference.status, "plain"))]
    if reference.stale:
        status.append(Badge("stale: the project has changed since", "bad"))
    yield Heading(reference.id)
    yield Fields(
        [
            ("Visual Ref ID", reference.id),
            ("Reference link", link(reference.link) if reference.link else no_link([reference])),
            ("Reference type", reference.type),
            ("What it proves", reference.proves or TODO),
            ("Approval status", status),
        ]
    )


def animations(blocks: Sequence[Block], link: Linker) -> Iterator[Item]:
    for block in blocks:
        linked = [(each, link(each.link)) for each in block.references if each.link]
        shown = [
            Link(f"{each.id}: {each.status}{', stale' * each.stale}", to.address)
            for each, to in linked
            if isinstance(to, Link)
        ]
        cells: dict[str, Cell] = {"link": [to for _, to in linked]} if linked else {}
        yield Heading(f"{block['id'].text} ({block.phase})", block_anchor(block.phase))
        yield Evidence(block.phase, shown, block.exemption)
        if block.exemption:
            yield Paragraph(f"{block.exemption}.")
        yield Fields(
            [
                # A block that needs no treatment has nothing left to write.
                (each.label, cells.get(each.key, _text(each, block.exemption or TODO)))
                for each in block.fields
            ]
        )


def _text(field: Field, unwritten: str) -> Cell:
    if len(field.points) < 2:
        return field.text.replace(TODO, unwritten)
    return Points(field.points, field.lead.replace(TODO, unwritten))


def popups(project: Project) -> Iterator[Item]:
    rows = [
        (row.title, ", ".join(row.phases))
        + ((OUT_OF_SCOPE,) * 4 if row.out_of_scope else (row.open, row.dismiss, row.skip, row.failure))
        for row in popup_inventory(project)
    ]
    if rows:
        yield Table(("Popup", "Phases", "Open", "Dismiss", "Skip", "Failure"), rows)
    else:
        yield Paragraph("This game has no popup.")
