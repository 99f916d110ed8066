"""A small picture of what each layer shows."""

from collections.abc import Hashable

from cachetools import LRUCache
from PySide6.QtGui import QColor, QIcon

from studio.art.picture import Picture
from studio.art.text import render_text
from studio.project.clips.clip import MAX_LAYERS
from studio.project.clips.layers import ClipLayer
from studio.project.clips.parameters import MENTION, mentioned
from ui.document import Document
from ui.panels.clips.tree import THUMBNAIL
from ui.style.theme import icon
from ui.widgets.thumbnails import as_icon, thumbnail

_NUMBERS = {"amount", "count", "value", "bet"}
GLYPHS = {
    "group": "mdi6.folder-outline",
    "picture": "mdi6.image-outline",
    "text": "mdi6.format-text",
    "solid": "mdi6.square",
    "emitter": "mdi6.creation-outline",
    "skeleton": "mdi6.bone",
    "stage": "mdi6.monitor",
}


class LayerThumbnails:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._made: LRUCache[Hashable, QIcon] = LRUCache(MAX_LAYERS)
        document.opened.connect(self._made.clear)

    def __call__(self, layer: ClipLayer) -> QIcon:
        media = self._document.media
        texture = layer.emitter and self._document.project.presets[layer.emitter.preset].texture
        rig = layer.skeleton and layer.skeleton.asset
        key = media.revision, layer.kind, layer.picture, layer.text, layer.solid, texture, rig
        if key not in self._made:
            self._made[key] = self._make(layer, texture or "")
        return self._made[key]

    def _make(self, layer: ClipLayer, texture: str) -> QIcon:
        media = self._document.media
        shown: Picture
        if layer.solid:
            image = thumbnail(None, THUMBNAIL)
            image.fill(QColor(layer.solid.color))
            return as_icon(image)
        if layer.skeleton and self._document.media.peek(layer.skeleton.asset):
            return as_icon(thumbnail(media.rig(layer.skeleton.asset), THUMBNAIL))
        if (picture := layer.picture) and not mentioned(picture.asset):
            frame = picture.frames[len(picture.frames) // 2] if picture.frames else picture.frame
            shown = media.picture(picture.asset, "" if mentioned(frame) else frame, (64, 64))
        elif text := layer.text:
            sample = (
                "12"
                if _NUMBERS & {*mentioned(text.words)}
                else MENTION.sub("", text.words).strip()[:2] or "AB"
            )
            shown = render_text(sample, 32, font=media.font(text.font))
        elif texture:
            shown = media.sheet(texture).first
        else:
            return icon(GLYPHS[layer.kind])
        return as_icon(thumbnail(shown, THUMBNAIL))
