"""The hand-off pack: all that a game team needs, and nothing that is not approved."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from studio.audio.samples import SAMPLE_RATE
from studio.base.errors import InputError
from studio.base.files import naming
from studio.capture.shoot import MakeRenderer
from studio.capture.staging import hidden_folder
from studio.documents.write import write_document
from studio.handoff.choosing import Approved, approval_of, frame_files, intact_capture, omissions, unreadable
from studio.handoff.gallery import gallery_text
from studio.handoff.manifest import (
    GALLERY,
    MANIFEST,
    LeftOut,
    Manifest,
    PackedPreset,
    PackedReference,
    PackedSound,
    checksum,
    names_in,
)
from studio.handoff.placing import is_zip, place
from studio.handoff.presets import PresetPacker
from studio.handoff.sounds import write_sound
from studio.project.media import Media
from studio.project.own_files import refuse_own
from studio.project.project import Project
from studio.project.storage import file_text
from studio.references.record import FOLDER, Reference
from studio.references.staleness import Judge
from studio.references.store import load_references
from studio.references.summary import ReferenceSummary, summarise

Part: TypeAlias = PackedReference | PackedPreset | PackedSound | LeftOut


def export_pack(
    root: Path,
    project: Project,
    output: Path,
    make_renderer: MakeRenderer | None = None,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Manifest:
    """`output` is a folder or a `.zip`. With a renderer, storyboards fill the flow page's gaps.

    `progress` hears the steps done and their total, and may raise to cancel.
    """
    root = root.absolute()
    with naming(output, "written"):
        _refuse_unfit(output)
        refuse_own(root, project, output)
        output.parent.mkdir(parents=True, exist_ok=True)
        with hidden_folder(output if output.is_dir() else output.parent) as workshop:
            (made := workshop / "pack").mkdir()
            manifest = _fill(Judge(root, project), made, make_renderer, progress)
            place(made, output, workshop / "earlier")
    return manifest


def _refuse_unfit(output: Path) -> None:
    if output.exists() and output.is_dir() == is_zip(output):
        raise InputError("is a folder" if output.is_dir() else "is a file; name a folder or a .zip", output)


def _fill(
    judge: Judge, made: Path, make_renderer: MakeRenderer | None, progress: Callable[[int, int], None]
) -> Manifest:
    root, project = judge.root, judge.project
    references, broken = load_references(root)
    references.sort(key=lambda each: [*project.vocabulary.phases, each.state].index(each.state))
    keys = project.asset_keys("sound")
    total = len(references) + len(keys) + 2
    parts: list[Part] = [unreadable(root, "a reference", error) for error in broken]
    approvals = []
    for done, reference in enumerate(references):
        progress(done, total)
        if approved := approval_of(judge, reference):
            approvals.append(approved)
            if not approved.stale:
                parts.append(_capture(root, made, approved))
        parts += omissions(judge, reference, approved)
    packer = PresetPacker(judge, made, approvals)
    parts += [part for name in project.presets for part in packer.write(name)]
    for done, key in enumerate(keys, len(references)):
        progress(done, total)
        parts.append(_sound(root, project, made, key))
    manifest = Manifest(
        kind="winstage-pack",
        game=project.settings.name,
        references=tuple(part for part in parts if isinstance(part, PackedReference)),
        presets=tuple(part for part in parts if isinstance(part, PackedPreset)),
        sounds=tuple(part for part in parts if isinstance(part, PackedSound)),
        left_out=tuple(part for part in parts if isinstance(part, LeftOut)),
    )
    lines = list(_as_packed(judge, references, manifest))
    for done, name in enumerate(("flow.md", "flow.html"), total - 2):
        progress(done, total)
        write_document(root, project, made / name, make_renderer, lines)
    (made / "timing.json").write_text(file_text(project.timing), "utf-8", newline="\n")
    (made / GALLERY).write_text(gallery_text(manifest, made), "utf-8", newline="\n")
    manifest = manifest.model_copy(update={"files": {name: checksum(made / name) for name in names_in(made)}})
    (made / MANIFEST).write_text(file_text(manifest), "utf-8", newline="\n")
    progress(total, total)
    return manifest


def _capture(root: Path, made: Path, approved: Approved) -> PackedReference | LeftOut:
    reference, version, decision, _ = approved
    if (link := version.url) is None:
        try:
            source = intact_capture(root, version)
        except InputError as error:
            return unreadable(root, f"{reference.id} v{version.number}", error)
        link = f"{FOLDER}/{reference.id}{'' if source.is_dir() else source.suffix.lower()}"
        copies = {link: source}
        if source.is_dir():
            copies = {
                f"{link}/{n:05}{file.suffix.lower()}": file for n, file in enumerate(frame_files(source))
            }
        for name, file in copies.items():
            (made / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, made / name)
    captured = version.captured
    return PackedReference(
        id=reference.id,
        state=reference.state,
        proves=reference.proves,
        type=version.type,
        version=version.number,
        option=version.option,
        link=link,
        sha256=version.sha256,
        approved_by=decision.by,
        approved_at=decision.at,
        comment=decision.comment,
        played=version.played,
        frames=captured.frames if captured else None,
        fps=captured.recipe.fps if captured else None,
        size=captured.size if captured else None,
    )


def _sound(root: Path, project: Project, made: Path, key: str) -> PackedSound | LeftOut:
    asset = project.assets.assets[key]
    try:
        twin = next(each for each in project.asset_keys("sound") if each.casefold() == key.casefold())
        if twin != key:
            raise InputError(f"on Windows and macOS its files would replace those of {twin}; rename one")
        (media := Media(root, {key: asset})).require_all()
    except InputError as error:
        return unreadable(root, f"sound {key}", error)
    samples = media.sound(key)
    length_ms = round(len(samples) * 1000 / SAMPLE_RATE)
    return PackedSound(
        key=key, files=write_sound(made, key, samples), duration_ms=length_ms, status=asset.status
    )


def _as_packed(
    judge: Judge, references: Sequence[Reference], manifest: Manifest
) -> Iterator[ReferenceSummary]:
    """For the flow document, which links only to what the pack holds."""
    packed = {each.id: each for each in manifest.references}
    for line in summarise(judge, references):
        if own := packed.get(line.id):
            yield ReferenceSummary(own.id, own.state, own.link, own.type, own.proves, "approved", stale=False)
        else:
            yield replace(line, link="", file=None, approved_link="")
