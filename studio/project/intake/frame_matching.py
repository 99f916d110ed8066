"""Pairing the frames that a game asks for by name with those of an artist's atlas."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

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
_SYMBOL_WORDS = {
    "W": ("wild",),
    "S": ("scatter", "bonus"),
    "M": ("multiplier", "mult"),
    "P": ("prize",),
    "J": ("jackpot",),
    "C": ("collector", "collect"),
    "X": ("empty", "blank"),
}
"""What the slot's one-letter symbols stand for. An artist's own `J` is more often a Jack."""


class Matches(NamedTuple):
    """The artist's frames, by the names that the game asks for."""

    sure: dict[str, str]
    guesses: dict[str, str]


def frames_asked_for(project: Project, key: str) -> list[str]:
    """The names by which the game asks for an asset's frames. None for a single picture or a texture."""
    asset = project.assets.assets.get(key)
    own = _template_frames(project.settings.stock, key) if key in project.flow_assets() else ()
    if project.settings.is_own and key == "symbols":
        own = ()  # Its `frames` lists its own.
    return list(dict.fromkeys([*own, *(asset.frames if asset else ())]))


def frame_settings(
    project: Project, key: str, sheet: Sheet, frame: str | None, given: Mapping[str, str], source: Path
) -> dict[str, object]:
    """The asset's `frame` or `frames` where nobody can be asked, so whatever is unclear is refused."""
    for named in (frame, *given.values()):
        if named is not None and named not in sheet.frames:
            raise InputError(f"has no frame {named!r}", source)
    if frame is not None:
        return {"frame": frame}
    if len(sheet.frames) == 1:
        return {}
    wanted = frames_asked_for(project, key)
    if not wanted and key in project.flow_assets():
        raise InputError(f"has {len(sheet.frames)} frames, and {key} is one picture; name the frame", source)
    sure, guesses = match_frames(wanted, [*sheet.frames])
    pairs = {**sure, **given}
    if unmatched := [name for name in wanted if name not in pairs]:
        names = ", ".join(
            f"{name} (perhaps {guesses[name]})" if name in guesses else name for name in unmatched
        )
        raise InputError(f"has no frame for {names}; pair them with --pair, or in the window", source)
    return {"frames": {name: own for name, own in pairs.items() if name != own}}


def match_frames(wanted: Iterable[str], offered: Sequence[str]) -> Matches:
    """A name with no likely frame is left out."""
    words = {name: _words(name) for name in offered}
    cards: dict[str | None, str] = {}
    for name in sorted(offered, key=len):
        cards.setdefault(_card(words[name]), name)
    sure, guesses = dict[str, str](), dict[str, str]()
    for name in wanted:
        if name in words:
            sure[name] = name
        elif re.fullmatch("[2-9TJQKA][shdc]", name):
            if name in cards:
                sure[name] = cards[name]
        elif likely := _holding([[word] for word in _SYMBOL_WORDS.get(name, ())] or [_words(name)], words):
            # `sym_wild` beside `sym_wild_blur` leaves no doubt. `back_red` beside `back_blue` does.
            plainest, *others = (set(words[frame]) for frame in likely)
            (sure if all(plainest < other for other in others) else guesses)[name] = likely[0]
        elif likely := _holding([_words(name)], words):
            guesses[name] = likely[0]
    return Matches(sure, {name: frame for name, frame in guesses.items() if frame not in sure.values()})


def _holding(phrases: list[list[str]], words: dict[str, list[str]]) -> list[str]:
    """The frames whose names hold the first of these phrases that any does, the plainest first."""
    for phrase in filter(None, phrases):
        # A letter with a number after it is another code: `m1` is not `M`.
        ending = r"(?!\d)" if len(phrase[-1]) == 1 and phrase[-1].isalpha() else ""
        pattern = re.compile(f" {' '.join(phrase)} {ending}")
        if found := [frame for frame, own in words.items() if pattern.search(f" {' '.join(own)} ")]:
            return sorted(found, key=lambda frame: len(words[frame]))
    return []


def _words(name: str) -> list[str]:
    bare = re.sub(r"([@_-][0-9.]+x)?(\.(png|jpe?g|webp))?$", "", name, flags=re.IGNORECASE)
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
    if key not in (listed := template_project(template).assets).assets:
        return ()
    with suppress(InputError):  # A font or a sound.
        frames = read_sheet(sample_file(template, listed.assets[key].file)).frames
        return tuple(frames) if len(frames) > 1 else ()
    return ()
