"""Pairing the frames that a game asks for by name with those of an artist's atlas."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from studio.art.picture import Sheet
from studio.art.sheets import read_sheet
from studio.base.errors import InputError
from studio.project.project import Project
from studio.project.settings import Template
from studio.project.templates import sample_file, template_project

_RANKS = {
    **{rank: rank.upper() for rank in "23456789tjqka"},
    **dict(
        zip(
            ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"),
            "23456789TJQK",
            strict=True,
        )
    ),
    **{"10": "T", "11": "J", "12": "Q", "13": "K", "ace": "A", "1": "A"},
}
_SUITS = {
    word: suit[0] for suit in ("spade", "heart", "diamond", "club") for word in (suit[0], suit, suit + "s")
}
_SYNONYMS = {
    **dict.fromkeys(("normal", "default", "enabled", "up"), "idle"),
    **dict.fromkeys(("off", "inactive"), "disabled"),
    **dict.fromkeys(("win", "won"), "winner"),
}


def frames_asked_for(project: Project, key: str) -> list[str]:
    """The names by which the game asks for an asset's frames. None for a single picture or a texture."""
    asset = project.assets.assets.get(key)
    own = _template_frames(project.settings.template, key) if key in project.vocabulary.assets else ()
    return list(dict.fromkeys([*own, *(asset.frames if asset else ())]))


def frame_settings(
    project: Project, key: str, sheet: Sheet, frame: str | None, source: Path
) -> dict[str, object]:
    """The asset's `frame` or `frames` where nobody can be asked, so whatever is unclear is refused."""
    if frame is not None:
        if frame not in sheet.frames:
            raise InputError(f"has no frame {frame!r}", source)
        return {"frame": frame}
    if len(sheet.frames) == 1:
        return {}
    wanted = frames_asked_for(project, key)
    if not wanted and key in project.vocabulary.assets:
        raise InputError(f"has {len(sheet.frames)} frames, and {key} is one picture; name the frame", source)
    pairs = match_frames(wanted, [*sheet.frames])
    if unmatched := [name for name in wanted if name not in pairs]:
        raise InputError(f"has no frame for {', '.join(unmatched)}; pair them in the window", source)
    return {"frames": {name: own for name, own in pairs.items() if name != own}}


def match_frames(wanted: Iterable[str], offered: Sequence[str]) -> dict[str, str]:
    """The frame proposed for each wanted name. A name with no likely frame is left out."""
    words = {name: _words(name) for name in offered}
    cards: dict[str | None, str] = {}
    for name in sorted(offered, key=len):
        cards.setdefault(_card(words[name]), name)
    matches = {}
    for name in wanted:
        sought = set(_words(name))
        if name in words:
            matches[name] = name
        elif re.fullmatch("[2-9TJQKA][shdc]", name):
            matches[name] = cards.get(name, "")
        elif sought:
            likely = [each for each in offered if sought <= set(words[each])]
            matches[name] = min(likely, key=lambda each: len(words[each]), default="")
    return {name: frame for name, frame in matches.items() if frame}


def _words(name: str) -> list[str]:
    bare = re.sub(r"\.(png|jpe?g|webp)$", "", name, flags=re.IGNORECASE)
    words = re.findall(r"[0-9]+|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold())
    return [_SYNONYMS.get(word, word.lstrip("0") or "0") for word in words]


def _card(words: list[str]) -> str | None:
    """`Ks` for `spadesKing`, `king_of_spades`, `cardSpadesK`, `KS` and `s13` alike."""
    if words and len(words[-1]) == 2 and words[-1].isalpha():
        words = [*words[:-1], *words[-1]]
    ranks = [_RANKS[word] for word in words if word in _RANKS]
    suits = [_SUITS[word] for word in words if word in _SUITS]
    return ranks[0] + suits[-1] if ranks and suits else None


@cache
def _template_frames(template: Template, key: str) -> tuple[str, ...]:
    """The sample art has every frame that its game asks for."""
    listed = template_project(template).assets
    with suppress(InputError):  # A font or a sound.
        frames = read_sheet(sample_file(template, listed.assets[key].file)).frames
        return tuple(frames) if len(frames) > 1 else ()
    return ()
