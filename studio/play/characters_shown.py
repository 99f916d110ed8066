"""The characters that a project writes in each of its fonts."""

import string
from collections import defaultdict
from collections.abc import Iterable

from studio.art.fonts import BitmapFont, Font
from studio.base.time import SECOND
from studio.play.played_scenarios import showings
from studio.project.assets import LABEL_FONT
from studio.project.changes.tiers import tiers_in
from studio.project.project import Project
from studio.timeline.nodes import Label

_LOOK_EVERY = SECOND // 4


def lacking_glyphs(project: Project, key: str, font: Font) -> str:
    """A sentence that names what the project would show in the font `key` and `font` cannot draw, if any."""
    if lacking := font.lacking("".join(_texts(project)[key])):
        fate = "they are left out" if isinstance(font, BitmapFont) else "another face stands in"
        return f"{key} lacks characters that the game shows, so {fate}: {_spelled_out(lacking)}"
    return ""


def font_notices(project: Project, key: str, font: Font) -> list[str]:
    """What someone who imports `font` as `key` should know."""
    ids = ", ".join(map(repr, font.odd_ids if isinstance(font, BitmapFont) else ()))
    odd = f"Glyphs whose id is not a character's number are left out: {ids}" if ids else ""
    return list(filter(None, [odd, lacking_glyphs(project, key, font)]))


def _spelled_out(characters: Iterable[str]) -> str:
    return " ".join(
        "space" if char == " " else char if char.isprintable() else f"U+{ord(char):04X}"
        for char in characters
    )


def _texts(project: Project) -> defaultdict[str, set[str]]:
    texts: defaultdict[str, set[str]] = defaultdict(set)
    for shown in showings(project).values():
        for _, timeline, phase in shown:
            for time in (*range(phase.start, phase.end, _LOOK_EVERY), max(phase.start, phase.end - 1)):
                for node in timeline.game_nodes(time):
                    if isinstance(node.content, Label):
                        texts[node.content.font or LABEL_FONT].add(node.content.text)
    # Other rounds than the scenarios' reach other tiers, and pay other amounts.
    currency, titles = project.settings.currency, [tier.title for tier in tiers_in(project).values()]
    for written in texts.values():
        if not written.isdisjoint(titles):
            written.update(titles)
        if any(currency.symbol in text and set(text) & set(string.digits) for text in written):
            written.add(currency.show(int(string.digits[::-1]) * currency.unit))
    return texts
