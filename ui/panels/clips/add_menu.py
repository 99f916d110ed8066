"""The menu that adds a layer to the open clip."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from studio.project.changes.new_layers import animation_layer, picture_layer, sequences, text_layer
from studio.project.preset_library import library
from ui.panels.assets.importing import choose_files
from ui.panels.clips.importing import import_as_layers
from ui.panels.clips.layer_actions import LayerActions
from ui.panels.clips.layer_thumbnails import GLYPHS
from ui.style.theme import icon
from ui.workbench import Workbench

Offers = Mapping[str, Callable[[], object]]


class AddLayerMenu(QMenu):
    def __init__(self, bench: Workbench, parent: QWidget) -> None:
        super().__init__("Add layer", parent)
        self._bench, self._does = bench, LayerActions(bench)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        project, media, add = self._bench.document.project, self._bench.document.media, self._does.add
        pictures = {key: media.sheet(key) for key in sorted(project.asset_keys("picture"), key=str.casefold)}
        for old in self.findChildren(QMenu):
            old.deleteLater()
        self.clear()
        self._entry("Group", GLYPHS["group"], partial(add, "group", {}))
        stills = {key: partial(add, key, picture_layer(key, sheet)) for key, sheet in pictures.items()}
        self._submenu("Picture", GLYPHS["picture"], stills)
        animations = {
            f"{key}: {stem}" if stem else key: partial(add, key, animation_layer(key, sheet, frames))
            for key, sheet in pictures.items()
            for stem, frames in sequences(sheet).items()
        }
        self._submenu("Sprite animation", "mdi6.filmstrip", animations)
        skeletons = {
            key: partial(self._does.add_skeleton, key, media.facts(key))
            for key in sorted(project.asset_keys("skeleton"), key=str.casefold)
        }
        self._submenu("Skeleton", GLYPHS["skeleton"], skeletons)
        fonts = project.asset_keys("font")
        self._entry("Text", GLYPHS["text"], partial(add, "text", text_layer(fonts[0] if fonts else "")))
        solids = {
            "Rectangle": partial(add, "solid", {"solid": {"color": "#ffffff", "width": 200, "height": 120}}),
            "Over the whole stage": partial(add, "dim", {"solid": {}, "alpha": 0.6}),
        }
        self._submenu("Solid", GLYPHS["solid"], solids)
        own = {
            name: partial(self._does.add_emitter, name) for name in sorted(project.presets, key=str.casefold)
        }
        offered = {entry.title: partial(self._does.add_emitter, entry) for entry in library().values()}
        self._submenu("Emitter", GLYPHS["emitter"], own, offered)
        self._submenu(
            "Stage layer",
            GLYPHS["stage"],
            {"The one that the clip is played on": partial(add, "target", {"drives": ""})},
            {name: partial(add, name, {"drives": name}) for name in project.layout.layers},
        )
        self.addSeparator()
        self._entry(
            "From a file…", "mdi6.file-import-outline", lambda: self._bench.tasks.start(self._import())
        )

    def _entry(self, title: str, glyph: str, work: Callable[[], object]) -> None:
        self.addAction(icon(glyph), title).triggered.connect(lambda: work())

    def _submenu(self, title: str, glyph: str, *groups: Offers) -> None:
        menu = self.addMenu(icon(glyph), title)
        menu.setEnabled(any(groups))
        for offers in groups:
            menu.addSeparator()
            for name, work in offers.items():
                menu.addAction(name.replace("&", "&&")).triggered.connect(lambda _=False, work=work: work())

    async def _import(self) -> None:
        window = self.parentWidget()
        assert window
        if paths := await choose_files(window, "Add a layer from a file"):
            await import_as_layers(window, self._bench, paths)
