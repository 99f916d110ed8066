"""A node's still content as a pixmap, resampled once to the size at which it is shown."""

import math
from typing import TypeAlias

from cachetools import LRUCache

from studio.art.picture import Picture
from studio.art.text import render_text
from studio.project.assets import LABEL_FONT
from studio.project.media import Media
from studio.timeline.nodes import Art, Fill, Label, Still, Stroke
from ui.drawing.sprites import Sprite, bordered, filled, fitted, fitting, nine_slice, resampled, stroked

CACHE_BYTES = 192 * 2**20
PASSING_BYTES = 24 * 2**20
"""Labels and lines are kept apart: every step of a count-up is a new one that is never shown again."""

_Key: TypeAlias = tuple[type, Still, float, bool, float]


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

    def sprite(self, content: Still, zoom: float, turned: bool = False, detail: float = 1) -> Sprite:
        """With `detail`, it has up to that many pixels for each one that it takes up at `zoom`."""
        if detail > 1:
            detail = min(detail, max(self.own_detail(content, zoom), 1))
        key = (type(content), content, zoom, turned, detail)
        cache = self._passing if isinstance(content, Label | Stroke) else self._cache
        if (found := cache.get(key)) is None:
            if turned:
                found = bordered(self.sprite(content, zoom, detail=detail))
            else:
                found = self._make(content, zoom * detail)
                found = found._replace(enlargement=found.enlargement / detail)
            cache[key] = found
        return found

    def own_detail(self, content: Still, zoom: float) -> float:
        """The `detail` at which a picture has the pixels of its file. Other content has no limit."""
        if not isinstance(content, Art) or content.border or content.blur:
            return math.inf
        return 1 / max(min(fitting(self._picture(content), content)) * zoom, 1e-6)

    def _picture(self, art: Art) -> Picture:
        return self._media.picture(art.key, art.frame, (max(round(art.width), 1), max(round(art.height), 1)))

    def _make(self, content: Still, zoom: float) -> Sprite:
        match content:
            case Art():
                picture = self._picture(content)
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
