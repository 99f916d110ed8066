"""The presets that approved references show, as they were approved, with their textures."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from studio.base.errors import InputError
from studio.exchange.export import LANGUAGES, export_preset
from studio.handoff.choosing import Approved, unreadable
from studio.handoff.manifest import LeftOut, PackedPreset, Texture
from studio.handoff.textures import write_texture
from studio.project.media import Media
from studio.project.project import Project
from studio.references.contents import preset_content
from studio.references.fingerprint import Fingerprinter
from studio.references.kept import frozen_project
from studio.references.record import Captured
from studio.references.staleness import Judge


class PresetPacker:
    def __init__(self, judge: Judge, made: Path, approvals: Sequence[Approved]) -> None:
        self._judge, self._made = judge, made
        self._printer = Fingerprinter(judge.project, judge.contents, judge.memory)
        self._textures: dict[tuple[str, str], Texture] = {}
        self._shown: dict[str, list[Approved]] = {}
        for approved in sorted(approvals, key=lambda each: each.decision.at):
            if captured := approved.version.captured:
                for name in captured.presets if approved.stale else self._names_now(captured):
                    self._shown.setdefault(name, []).append(approved)

    def write(self, name: str) -> Iterator[PackedPreset | LeftOut]:
        """A current reference vouches for today's values. Without one, the last approval's are packed."""
        what, judge = f"preset {name}", self._judge
        if not (shown := self._shown.get(name)):
            yield LeftOut(what=what, reason="unapproved", why="no approved reference shows it")
            return
        current = [each for each in shown if not each.stale]
        last, project = shown[-1], judge.project
        try:
            if not current and last.version.captured:
                project = self._as_approved(name, last.version.captured)
            texture = self._texture(project, project.presets[name].texture)
            texts = {f"presets/{name}.{each}": export_preset(project, name, each) for each in LANGUAGES}
        except InputError as error:
            yield unreadable(judge.root, what, error)
            return
        (self._made / "presets").mkdir(exist_ok=True)
        for file, text in texts.items():
            (self._made / file).write_text(text, "utf-8", newline="\n")
        versions = tuple(f"{each.reference.id} v{each.version.number}" for each in current or [last])
        yield PackedPreset(name=name, files=(*texts,), texture=texture, approved_in=versions)
        if self._looks(project, name) != self._looks(judge.project, name):
            why = f"not approved; the pack has the preset as it was approved in {versions[0]}"
            yield LeftOut(what=f"the changes to {what}", reason="unapproved", why=why)

    def _names_now(self, captured: Captured) -> tuple[str, ...]:
        """Renaming a preset makes nothing stale."""
        judge = self._judge
        if self._printer.inputs(captured.recipe) == captured.inputs:
            return captured.presets
        project = judge.with_its_round(captured)
        printer = (
            self._printer
            if project is judge.project
            else Fingerprinter(project, judge.contents, judge.memory)
        )
        return printer.fingerprint(captured.recipe).presets

    def _as_approved(self, name: str, captured: Captured) -> Project:
        project = frozen_project(self._judge.root, captured)
        if name not in project.presets or self._looks(project, name)[1] != captured.media.get(
            project.presets[name].texture
        ):
            raise InputError("the kept copy of its approved texture is missing or altered")
        return project

    def _looks(self, project: Project, name: str) -> tuple[str, str]:
        preset = project.presets[name]
        return preset_content(preset), self._judge.contents.of(project.assets.assets.get(preset.texture))

    def _texture(self, project: Project, key: str) -> Texture:
        if key not in project.asset_keys("picture"):
            raise InputError(f"the project has no picture {key!r}")
        asset = project.assets.assets[key]
        content = self._judge.contents.of(asset)
        if (key, content) not in self._textures:
            (media := Media(self._judge.root, {key: asset})).require_all()
            # Two presets can have been approved with different pictures under one key.
            taken = any(other.casefold() == key.casefold() for other, _ in self._textures)
            stem = f"{key}.{content[:8]}" if taken else key
            self._textures[key, content] = write_texture(
                self._made, stem, key, media.sheet(key), asset.status
            )
        return self._textures[key, content]
