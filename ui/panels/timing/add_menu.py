"""The Add menu: an effect goes on a phase with the rows that end it, and plays at once."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from studio.art.picture import SpriteAnimation
from studio.base.errors import InputError
from studio.presets.emitter_presets import Choice, add_as_emitter
from studio.project.changes.effects import add_clip, add_motion, add_picture, add_sound
from studio.project.edits import Changes
from studio.project.intake.asset_changes import playing_order
from studio.project.preset_library import library
from ui.panels.timing.menus import offer
from ui.panels.timing.table import ICONS
from ui.stage.show_effect import placed_for, play_row
from ui.style.theme import icon
from ui.workbench import Workbench


class AddMenu(QMenu):
    def __init__(self, bench: Workbench, parent: QWidget) -> None:
        super().__init__("Add", parent)
        self._bench, self._document = bench, bench.document
        self._phase = ""
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        project, transport = self._document.project, self._bench.transport
        self._phase = self._bench.selection.phase or transport.game_phase
        for old in self.findChildren(QMenu):
            old.deleteLater()
        self.clear()
        self.addAction(f"Add to {self._phase}").setEnabled(False)
        self._offer_clips(self._submenu("Clip", ICONS["clip"]))
        emitters = self._submenu("Emitter", ICONS["emitter"])
        for name in sorted(project.presets, key=str.casefold):
            offer(emitters, name, partial(self._add_emitter, name))
        emitters.addSeparator()
        for entry in library().values():
            offer(emitters, entry.title, partial(self._add_emitter, entry))
        for title, loop in (("Sound", False), ("Looping sound", True)):
            sounds = self._submenu(title, ICONS["sound"])
            for key in sorted(project.asset_keys("sound"), key=str.casefold):
                offer(sounds, key, partial(self._add_sound, key, loop))
        images, animations = (
            self._submenu(title, "mdi6.image-outline") for title in ("Image", "Sprite animation")
        )
        for key in sorted(project.asset_keys("picture"), key=str.casefold):
            offer(images, key, partial(self._add_picture, key, SpriteAnimation(())))
            if len((sheet := self._document.media.sheet(key)).frames) > 1:
                for name, own in (
                    sheet.animations or {"": SpriteAnimation((*playing_order(sheet),))}
                ).items():
                    offer(animations, f"{key}: {name}" if name else key, partial(self._add_picture, key, own))
        animations.setEnabled(not animations.isEmpty())
        self._offer_layers(self._submenu("Move a layer", "mdi6.vector-curve"), self._add_motion)

    def _offer_clips(self, menu: QMenu) -> None:
        clips = self._document.project.clips
        for name in sorted(clips, key=str.casefold):
            layers = menu.addMenu(name.replace("&", "&&"))
            layers.aboutToShow.connect(partial(self._offer_places, layers, name))
        menu.setEnabled(bool(clips))

    def _offer_places(self, menu: QMenu, clip: str) -> None:
        menu.clear()
        if not self._document.project.clips[clip].moves or self._document.project.clips[clip].draws:
            offer(menu, "On a new layer", partial(self._add_clip, clip, None))
            menu.addSeparator()
        self._offer_layers(menu, partial(self._add_clip, clip))

    def _offer_layers(self, menu: QMenu, add: Callable[[str], None]) -> None:
        selected, layers = self._bench.selection.layer, self._document.project.layout.layers
        for layer in sorted(layers, key=lambda name: (name != selected, name.casefold())):
            offer(menu, layer, partial(add, layer))

    def _submenu(self, title: str, picture: str) -> QMenu:
        return self.addMenu(icon(picture), title)

    def _add_emitter(self, choice: Choice) -> None:
        document, orientation = self._document, self._bench.programme.orientation
        self._add_layer(
            lambda: add_as_emitter(document.project, document.media, choice, self._phase, orientation)
        )

    def _add_sound(self, key: str, loop: bool) -> None:
        self._add(key, add_sound(self._document.project, key, self._phase, loop))

    def _add_picture(self, key: str, animation: SpriteAnimation) -> None:
        sheet = self._document.media.sheet(key)
        size = sheet.first.width, sheet.first.height
        self._add_layer(lambda: add_picture(self._document.project, key, self._phase, size, *animation))

    def _add_clip(self, clip: str, layer: str | None) -> None:
        if layer is None:
            self._add_layer(lambda: add_clip(self._document.project, clip, self._phase))
        else:
            self._add(clip, add_clip(self._document.project, clip, self._phase, layer)[1])

    def _add_motion(self, layer: str) -> None:
        self._add(f"a clip that moves {layer}", add_motion(self._document.project, layer, self._phase))

    def _add_layer(self, make: Callable[[], tuple[str, Changes]]) -> None:
        project = self._document.project
        try:
            layer, changes = make()
            changes = placed_for(project, self._phase, layer, changes)
        except InputError as error:
            self._document.refused.emit(str(error))
        else:
            self._add(layer, changes)

    def _add(self, title: str, changes: Changes) -> None:
        first = len(self._document.project.timing.cues)
        if self._document.edit(f"Add {title}", changes):
            row = self._document.project.timing.cues[first].id
            self._bench.selection.select(cue=row)
            remark = "" if play_row(self._bench, row) else " It does not play in this round."
            self._bench.notice.emit(f"Added {title} to {self._phase}.{remark}")
