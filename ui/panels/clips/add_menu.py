"""The menu that adds a layer to the open clip."""

from functools import partial

from PySide6.QtWidgets import QWidget

from studio.project.changes.new_layers import animation_layer, picture_layer, sequences, text_layer
from ui.panels.assets.importing import choose_files
from ui.panels.clips.importing import import_as_layers
from ui.panels.clips.layer_actions import LayerActions
from ui.panels.clips.layer_thumbnails import GLYPHS
from ui.panels.presets.actions import preset_offers
from ui.widgets.menus import LiveMenu
from ui.workbench import Workbench


def offer_layers(bench: Workbench, window: QWidget, menu: LiveMenu) -> None:
    async def from_a_file() -> None:
        if paths := await choose_files(window, "Add a layer from a file"):
            await import_as_layers(window, bench, paths)

    project, media, does = bench.document.project, bench.document.media, LayerActions(bench)
    add, fonts = does.add, project.asset_keys("font")
    pictures = {key: media.sheet(key) for key in sorted(project.asset_keys("picture"), key=str.casefold)}
    menu.entry("Group", partial(add, "group", {}), glyph=GLYPHS["group"])
    stills = {key: partial(add, key, picture_layer(key, sheet)) for key, sheet in pictures.items()}
    menu.listing("Picture", stills, glyph=GLYPHS["picture"])
    animations = {
        f"{key}: {stem}" if stem else key: partial(add, key, animation_layer(key, sheet, frames))
        for key, sheet in pictures.items()
        for stem, frames in sequences(sheet).items()
    }
    menu.listing("Sprite animation", animations, glyph="mdi6.filmstrip")
    skeletons = {
        key: partial(does.add_skeleton, key, media.facts(key))
        for key in sorted(project.asset_keys("skeleton"), key=str.casefold)
    }
    menu.listing("Skeleton", skeletons, glyph=GLYPHS["skeleton"])
    menu.entry("Text", partial(add, "text", text_layer(fonts[0] if fonts else "")), glyph=GLYPHS["text"])
    solids = {
        "Rectangle": partial(add, "solid", {"solid": {"color": "#ffffff", "width": 200, "height": 120}}),
        "Over the whole stage": partial(add, "dim", {"solid": {}, "alpha": 0.6}),
    }
    menu.listing("Solid", solids, glyph=GLYPHS["solid"])
    menu.listing("Emitter", *preset_offers(project, does.add_emitter), glyph=GLYPHS["emitter"])
    menu.listing(
        "Stage layer",
        {"The one that the clip is played on": partial(add, "target", {"drives": ""})},
        {name: partial(add, name, {"drives": name}) for name in project.layout.layers},
        glyph=GLYPHS["stage"],
    )
    menu.addSeparator()
    menu.entry("From a file…", lambda: bench.tasks.start(from_a_file()), glyph="mdi6.file-import-outline")
