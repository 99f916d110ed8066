"""The hand-off pack: all that a game team needs, as it was approved."""

from collections.abc import Iterator
from pathlib import Path

from studio.approval.agreement import Progress
from studio.approval.value_names import named
from studio.base.errors import InputError
from studio.base.files import naming
from studio.capture.shoot import MakeRenderer
from studio.capture.staging import hidden_folder
from studio.handoff import project_copy
from studio.handoff.captures import write_captures
from studio.handoff.export_report import Exported
from studio.handoff.flow_pages import write_flow_pages
from studio.handoff.gallery import gallery_text
from studio.handoff.manifest import GALLERY, MANIFEST, Manifest, Unapproved
from studio.handoff.pack_contents import PackContents, choose_approved, choose_draft, is_kept
from studio.handoff.pack_files import checksum, names_in, write_file
from studio.handoff.presets import write_presets
from studio.handoff.project_copy import write_project
from studio.handoff.replace_pack import is_zip, place
from studio.handoff.show.data import left_out_of, show_data
from studio.handoff.show.package import write_package
from studio.handoff.show.textures import write_art
from studio.handoff.sounds import pack_sound
from studio.handoff.unshipped import unshipped
from studio.project.media import Media
from studio.project.own_files import refuse_own
from studio.project.project import Project, file_of
from studio.project.scenario import Scenario
from studio.project.storage import file_text
from studio.references.staleness import Judge


def export_pack(
    root: Path,
    project: Project,
    output: Path,
    make_renderer: MakeRenderer | None = None,
    progress: Progress = lambda _done, _total: None,
    draft: bool = False,
) -> Exported:
    """`output` is a folder or a `.zip`. With a renderer, storyboards fill the gaps in a draft's flow page.

    `progress` hears the steps done and their total, and may raise to cancel.
    """
    judge = Judge(root := root.absolute(), project)
    with naming(output, "written"):
        _refuse_unfit(output)
        refuse_own(root, project, output)
    choice = (
        choose_draft(judge)
        if draft
        else choose_approved(judge, lambda done, total: progress(done, 2 * total))
    )
    judge.cache.save()
    with naming(output, "written"):
        output.parent.mkdir(parents=True, exist_ok=True)
        with hidden_folder(output if output.is_dir() else output.parent) as workshop:
            (made := workshop / "pack").mkdir()
            renderer = make_renderer if draft else None
            manifest = _fill(
                judge, choice, made, renderer, lambda done, total: progress(total + done, 2 * total)
            )
            place(made, output, workshop / "earlier")
    return Exported(manifest, [str(change) for change in unshipped(judge, choice)])


def _refuse_unfit(output: Path) -> None:
    if output.exists() and output.is_dir() == is_zip(output):
        raise InputError("is a folder" if output.is_dir() else "is a file; name a folder or a .zip", output)


def _fill(
    judge: Judge, choice: PackContents, made: Path, make_renderer: MakeRenderer | None, progress: Progress
) -> Manifest:
    scenarios: dict[str, Scenario] = dict(choice.project.scenarios) if choice.project else {}
    manifest = Manifest(
        kind="winstage-pack",
        game=(choice.project or judge.project).settings.name,
        draft=choice.is_draft,
        market=choice.project.settings.market if choice.project else None,
        references=write_captures(judge.root, made, choice.captures, scenarios),
        unapproved=tuple(_unapproved(choice)),
        otherwise_as_in=choice.otherwise_as_in,
        left_out=tuple(choice.left_out),
    )
    if choice.project:
        media = Media(judge.root, {key: choice.project.assets.assets[key] for key in choice.assets})
        media.require_all()
        folder = made / project_copy.FOLDER
        project = write_project(judge.root, choice.project, scenarios, folder, choice.is_draft)
        manifest = _with_game_files(manifest, made, project, media, choice, progress)
        write_flow_pages(judge.root, project, made, choice, manifest, make_renderer)
    write_file(made / GALLERY, gallery_text(manifest, made))
    manifest = manifest.model_copy(update={"files": {name: checksum(made / name) for name in names_in(made)}})
    write_file(made / MANIFEST, file_text(manifest))
    progress(1, 1)
    return manifest


def _with_game_files(
    manifest: Manifest, made: Path, project: Project, media: Media, choice: PackContents, progress: Progress
) -> Manifest:
    """In the forms that a game loads."""
    assert choice.project
    chosen = choice.project.assets.assets
    art, sounds, stems = {}, [], set[tuple[bool, str]]()
    for done, (key, shown_in) in enumerate(choice.assets.items()):
        progress(done, len(choice.assets) + 2)
        asset = chosen[key]
        # Windows and macOS take names that differ only in case for one file.
        stem = f"{key}.{done}" if (asset.kind == "sound", key.casefold()) in stems else key
        stems.add((asset.kind == "sound", stem.casefold()))
        approval = {"approved_in": () if ("assets", "assets", key) in choice.unapproved else (*shown_in,)}
        if asset.kind == "sound":
            sounds.append(
                pack_sound(made, stem, key, media.sound(key), asset.status).model_copy(update=approval)
            )
        else:
            art[key] = write_art(made, stem, key, asset, media).model_copy(update=approval)
    for part in ("timing", "layout"):
        write_file(made / file_of(part), file_text(getattr(project, part)))
    presets = tuple(write_presets(made, project, choice, art))
    show = show_data(
        project,
        art.values(),
        sounds,
        draft=choice.is_draft,
        presets=choice.presets,
        unseen=_unseen_clips(choice),
    )
    write_package(made, project, show)
    files = {"presets": presets, "art": (*art.values(),), "sounds": (*sounds,)}
    return manifest.model_copy(update=files | {"left_out": (*manifest.left_out, *left_out_of(show))})


def _unseen_clips(choice: PackContents) -> set[str]:
    """Those of which no approved capture shows a layer or plays a sound."""
    return {
        name
        for name, clip in (choice.project.clips.items() if choice.project else ())
        if all(
            ("clips", name, part, key) in choice.unapproved
            for part in ("layers", "sounds")
            for key in getattr(clip, part)
            if part == "sounds" or clip.layers[key].kind not in ("group", "stage")
        )
    }


def _unapproved(choice: PackContents) -> Iterator[Unapproved]:
    """An asset of which the pack has no file is left out instead."""
    for value, sent_back_in in choice.unapproved.items():
        if value[0] != "assets" or (choice.project and is_kept(choice.project, value[-1])):
            group, name = named(value)
            yield Unapproved(group=group, name=name, path=value, sent_back_in=sent_back_in)
