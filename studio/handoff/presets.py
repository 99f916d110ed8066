"""The pack's presets, as data and as code that says which of its numbers nobody has approved."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from studio.approval.value_names import in_lines, named
from studio.base.errors import InputError
from studio.exchange.export import LANGUAGES, export_preset
from studio.handoff.manifest import DRAFT_NOTICE, PackedArt, PackedPreset
from studio.handoff.pack_contents import PackContents
from studio.handoff.pack_files import write_file
from studio.project.project import Project, file_of
from studio.references.project_values import Place


def write_presets(
    made: Path, project: Project, choice: PackContents, art: Mapping[str, PackedArt]
) -> Iterator[PackedPreset]:
    for name, approved_in in choice.presets.items():
        if (texture := project.presets[name].texture) not in art:
            raise InputError(f"the project has no picture {texture!r}", file_of("presets", name), "texture")
        unapproved = in_lines(
            named(place).sent_back(sent_back_in)
            for place, sent_back_in in choice.unapproved.items()
            if _bears_on(project, name, place)
        )
        remarks = [DRAFT_NOTICE] if choice.is_draft else [f"As approved in {', '.join(approved_in)}."]
        if unapproved:
            remarks += [
                "NOT APPROVED, since no approved capture shows them:",
                *(f"- {each}" for each in unapproved),
            ]
        files = {f"presets/{name}.{language}": language for language in LANGUAGES}
        for file, language in files.items():
            write_file(made / file, export_preset(project, name, language, remarks))
        yield PackedPreset(
            name=name,
            files=(*files,),
            texture=art[texture],
            approved_in=(*approved_in,),
            unapproved=(*unapproved,),
        )


def _bears_on(project: Project, preset: str, place: Place) -> bool:
    """Whether the preset's code holds the value, or a number that is worked out from it."""
    layers = [layer for layer, own in project.emitters().items() if own == preset]
    rows = {row.id: row for row in project.timing.cues}
    own = [row for row in rows.values() if row.layer in layers]
    for row in own:  # It grows by the rows that these hang on.
        if row.follows and rows[row.follows] not in own:
            own.append(rows[row.follows])
    match place:
        case ("presets", name, *_):
            return name == preset
        case ("layout", _, layer, _):
            return any(layer in project.layout.placers(each) for each in layers)
        case ("timing", "cues", name):
            return rows[name] in own
        case ("timing", _, phase, *_):
            return any(row.anchor.partition(".")[0] == phase for row in own)
    return False
