"""The Add menu: an effect goes on a phase with the rows that end it, and plays at once."""

from collections.abc import Callable
from functools import partial

from studio.art.picture import SpriteAnimation
from studio.presets.emitter_presets import Choice, add_as_emitter
from studio.project.changes.effects import add_clip, add_motion, add_picture, add_sound
from studio.project.edits import Changes
from studio.project.intake.asset_changes import playing_order
from ui.panels.presets.actions import preset_offers
from ui.panels.timing.table import ICONS
from ui.stage.show_effect import placed_for, play_row
from ui.widgets.menus import LiveMenu, Offers
from ui.workbench import Workbench


class AddMenu:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._document = bench, bench.document
        self._phase = ""

    def fill(self, menu: LiveMenu) -> None:
        project, picture = self._document.project, "mdi6.image-outline"
        self._phase = self._bench.selection.phase or self._bench.transport.game_phase
        menu.heading(f"Add to {self._phase}")
        menu.submenu("Clip", self._offer_clips, glyph=ICONS["clip"], usable=bool(project.clips))
        menu.listing("Emitter", *preset_offers(project, self._add_emitter), glyph=ICONS["emitter"])
        sounds, pictures = (
            sorted(project.asset_keys(kind), key=str.casefold) for kind in ("sound", "picture")
        )
        for title, loop in (("Sound", False), ("Looping sound", True)):
            menu.listing(
                title, {key: partial(self._add_sound, key, loop) for key in sounds}, glyph=ICONS["sound"]
            )
        stills = {key: partial(self._add_picture, key, SpriteAnimation(())) for key in pictures}
        menu.listing("Image", stills, glyph=picture)
        animations = {
            f"{key}: {name}" if name else key: partial(self._add_picture, key, own)
            for key in pictures
            if len((sheet := self._document.media.sheet(key)).frames) > 1
            for name, own in (sheet.animations or {"": SpriteAnimation((*playing_order(sheet),))}).items()
        }
        menu.listing("Sprite animation", animations, glyph=picture)
        menu.listing("Move a layer", self._layers(self._add_motion), glyph="mdi6.vector-curve")

    def _offer_clips(self, menu: LiveMenu) -> None:
        for name in sorted(self._document.project.clips, key=str.casefold):
            menu.submenu(name, partial(self._offer_places, name))

    def _offer_places(self, name: str, menu: LiveMenu) -> None:
        if not (clip := self._document.project.clips[name]).moves or clip.draws:
            menu.entry("On a new layer", partial(self._add_clip, name, None))
            menu.addSeparator()
        menu.offer(self._layers(partial(self._add_clip, name)))

    def _layers(self, add: Callable[[str], None]) -> Offers:
        selected, layers = self._bench.selection.layer, self._document.project.layout.layers
        in_order = sorted(layers, key=lambda name: (name != selected, name.casefold()))
        return {layer: partial(add, layer) for layer in in_order}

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
        if made := self._document.attempt(make):
            self._add(made[0], placed_for(self._document.project, self._phase, *made))

    def _add(self, title: str, changes: Changes) -> None:
        first = len(self._document.project.timing.cues)
        if self._document.edit(f"Add {title}", changes):
            row = self._document.project.timing.cues[first].id
            self._bench.selection.select(cue=row)
            remark = "" if play_row(self._bench, row) else " It does not play in this round."
            self._bench.notice.emit(f"Added {title} to {self._phase}.{remark}")
