"""A node's still content as a pixmap, resampled once to the size at which it is shown."""

from typing import TypeAlias

from cachetools import LRUCache

from studio.art.picture import Picture
from studio.art.text import render_text
from studio.project.assets import LABEL_FONT
from studio.project.media import Media
from studio.timeline.nodes import Art, Fill, Label, Still, Stroke
from ui.drawing.sprites import Sprite, bordered, filled, fitted, nine_slice, resampled, stroked

CACHE_BYTES = 192 * 2**20
PASSING_BYTES = 24 * 2**20
"""Labels and lines are kept apart: every step of a count-up is a new one that is never shown again."""

_Key: TypeAlias = tuple[type, Still, float, bool]


class Pixmaps:
    def __init__(self, media: Media) -> None:
        self._media = media
        self._cache: LRUCache[_Key, Sprite] = LRUCache(CACHE_BYTES, _weight)
        self._passing: LRUCache[_Key, Sprite] = LRUCache(
            PASSING_BYTES, lambda sprite: min(_weight(sprite), PASSING_BYTES // 4)
        )

    def clear(self) -> None:
        self._passing.clear()
        self._cache.clear()

    def sprite(self, content: Still, zoom: float, turned: bool = False) -> Sprite:
        key = (type(content), content, zoom, turned)
        cache = self._passing if isinstance(content, Label | Stroke) else self._cache
        if (found := cache.get(key)) is None:
            found = cache[key] = bordered(self.sprite(content, zoom)) if turned else self._make(content, zoom)
        return found

    def _make(self, content: Still, zoom: float) -> Sprite:
        match content:
            case Art():
                size = max(round(content.width), 1), max(round(content.height), 1)
                picture = self._media.picture(content.key, content.frame, size)
                return (
                    nine_slice(picture, content, zoom) if content.border else fitted(picture, content, zoom)
                )
            case Label():
                return self._label(content, zoom)
            case Fill():
                return filled(content, zoom)
            case Stroke():
                return stroked(content, zoom)

    def _label(self, label: Label, zoom: float) -> Sprite:
        font = self._media.font(label.font or LABEL_FONT)
        sharp = min(zoom, 512 / label.size)

        def lettered(size: float) -> Picture:
            return render_text(label.text, size * sharp, font=font, color=label.color, bold=label.bold)

        picture = lettered(label.size)
        if 0 < label.max_width * sharp < picture.width:
            picture = lettered(label.size * label.max_width * sharp / picture.width)
        return resampled(picture, zoom / sharp, zoom / sharp)


def _weight(sprite: Sprite) -> int:
    return 4 * sprite.pixmap.width() * sprite.pixmap.height() + 1000
