"""The clips, as whoever plays them must know them."""

from collections.abc import Iterator

from studio.blocks.clip_words import length_text, sound_texts
from studio.documents.model import Cell, Item, Paragraph, Table
from studio.project.branches import active_clips, active_phases
from studio.project.project import Project


def clips(project: Project) -> Iterator[Item]:
    """Without those that only a switched-off feature plays."""
    phases = project.vocabulary.phases
    played = {name for phase in active_phases(project) for name in active_clips(project, phase)}
    played |= {row.clip for row in project.timing.cues if row.clip}
    unplayed = {name for spec in phases.values() for name in spec.clips} - played
    rows: list[list[Cell]] = [
        [
            name,
            clip.about,
            ", ".join(f"{key} ({each.type})" for key, each in clip.parameters.items()),
            length_text(clip),
            ", ".join([*(each.name for each in clip.sections), *clip.marks]),
            "; ".join(sound_texts(clip, range(len(clip.sections)))),
        ]
        for name, clip in project.clips.items()
        if name not in unplayed
    ]
    yield Paragraph(
        "A length is the clip's own. A phase that a clip fills stretches it to the timing table's."
    )
    yield Table(("Clip", "What it is", "Parameters", "Length", "Sections and marks", "Sounds"), rows)
