"""A project's assets, each read when first needed and again when its files change."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from cachetools import LRUCache

from studio.art.fonts import Font
from studio.art.picture import Picture, Sheet
from studio.art.placeholder import placeholder
from studio.art.sheets import BASE_FRAME
from studio.audio.samples import Samples, silence
from studio.base.errors import InputError
from studio.project.asset_files import Content, Source, Stamp, refuse_outside, stamp
from studio.project.assets import Asset, AssetKind
from studio.skeletons.facts import Facts
from studio.skeletons.rig import Rig
from studio.skeletons.runtimes import runtimes_folder

_READERS = 2
_SPARES = 6


@dataclass(frozen=True, eq=False)
class _Reading:
    content: Content | None
    problem: InputError | None
    watched: list[Path]
    stamp: Stamp


class Media:
    """What cannot be read gives a placeholder and an entry in `problems`. Any thread may call any method."""

    def __init__(self, root: Path, assets: Mapping[str, Asset]) -> None:
        self.root = root
        self.revision = 0
        """Grows whenever anything already handed out may be out of date."""
        self._assets = assets
        self._readings: dict[str, _Reading] = {}
        self._spares: LRUCache[str, _Reading] = LRUCache(_SPARES)
        """What an edit is about to need, or its undoing would."""
        self._unsettled: dict[str, Stamp] = {}
        self._lock = Lock()
        """Never held while a file is read."""

    @property
    def problems(self) -> dict[str, InputError]:
        """In the project's order."""
        with self._lock:
            readings = ((key, self._readings.get(key)) for key in self._assets)
            return {key: each.problem for key, each in readings if each and each.problem}

    def use(self, assets: Mapping[str, Asset]) -> None:
        """Follow an edit of the project's assets."""
        if assets is self._assets:
            return
        with self._lock:
            before, self._assets = self._assets, assets
            for key in before.keys() | assets.keys():
                if _identity(before.get(key)) != _identity(assets.get(key)):
                    self.revision += 1
                    if (reading := self._readings.pop(key, None)) and not reading.problem:
                        self._spares[_identity(before[key])] = reading
                    if spare := self._spares.pop(_identity(assets.get(key)), None):
                        self._readings[key] = spare

    def move_to(self, root: Path) -> None:
        """Watch a copy of the folder from now on."""
        with self._lock:
            for key, reading in self._readings.items():
                inside = [path for path in reading.watched if path.is_relative_to(self.root)]
                watched = [root / path.relative_to(self.root) for path in inside]
                self._readings[key] = replace(reading, watched=watched, stamp=stamp(watched))
            self._spares.clear()
            self.root = root

    def prepare(self, asset: Asset) -> None:
        """Read an asset ahead of the edit that brings it in."""
        reading = _read(self.root, asset)
        with self._lock:
            self._spares[_identity(asset)] = reading

    def peek(self, key: str) -> Content | None:
        """What has been read so far, without waiting for the disk."""
        reading = self._readings.get(key)
        return reading.content if reading else None

    def sheet(self, key: str) -> Sheet:
        """A labelled tile if the picture is unreadable, or the project has none of that key."""
        content = self._content(key, "picture")
        return content if isinstance(content, Sheet) else _placeholder_sheet(key)

    def picture(self, key: str, frame: str, size: tuple[int, int]) -> Picture:
        """A frame, or a labelled tile of `size` where it is lacking. A plain image serves for any frame."""
        sheet = self._content(key, "picture")
        if not isinstance(sheet, Sheet):
            return placeholder(f"{key} {frame}".strip(), *size)
        if not frame or len(sheet.frames) == 1:
            return sheet.first
        return sheet.frames.get(frame) or placeholder(frame, *size)

    def font(self, key: str) -> Font | None:
        content = self._content(key, "font")
        return content if isinstance(content, Font) else None

    def sound(self, key: str) -> Samples:
        content = self._content(key, "sound")
        return content if isinstance(content, np.ndarray) else silence(1)

    def rig(self, key: str) -> Rig | None:
        content = self._content(key, "skeleton")
        return content if isinstance(content, Rig) else None

    def facts(self, key: str) -> Facts | None:
        return asset.facts if (asset := self._assets.get(key)) else None

    def load_all(self) -> None:
        unread = {key: asset.kind for key, asset in self._assets.items() if key not in self._readings}
        # Pillow lets go of the interpreter, so pictures are decoded on both cores.
        with ThreadPoolExecutor(_READERS) as pool:
            pictures = pool.map(self.sheet, [key for key, kind in unread.items() if kind == "picture"])
            for key, kind in unread.items():
                if kind != "picture":
                    self._content(key, kind)
            list(pictures)

    def require_all(self) -> None:
        """Read everything now, and raise the first problem: for output that must not hold a placeholder."""
        self.load_all()
        for problem in self.problems.values():
            raise problem

    def reload_changed(self) -> list[str]:
        """Read again the assets whose files have changed and then lain still since the last call."""
        with self._lock:
            readings, assets = dict(self._readings), self._assets
        stamps = {key: stamp(reading.watched) for key, reading in readings.items()}
        earlier = self._unsettled
        self._unsettled = {key: now for key, now in stamps.items() if now != readings[key].stamp}
        reloaded = []
        for key, now in self._unsettled.items():
            if earlier.get(key) == now:
                old, new = readings[key], _read(self.root, assets[key], readings[key].watched)
                if new.problem and None not in now:
                    # Perhaps it is still being written, so the last good version stays on show.
                    new = replace(new, content=old.content)
                with self._lock:
                    if self._readings.get(key) is old:
                        self._readings[key] = new
                        self.revision += 1
                        reloaded.append(key)
        return reloaded

    def _content(self, key: str, kind: AssetKind) -> Content | None:
        with self._lock:
            asset, reading = self._assets.get(key), self._readings.get(key)
            if asset is None or asset.kind != kind:
                return None
            if reading:
                return reading.content
        reading = _read(self.root, asset)
        with self._lock:
            if _identity(self._assets.get(key)) == _identity(asset):
                reading = self._readings.setdefault(key, reading)
        return reading.content


def _identity(asset: Asset | None) -> str:
    """All that decides what is read."""
    return asset.model_dump_json(exclude={"status", "facts"}) if asset else ""


@lru_cache(maxsize=64)
def _placeholder_sheet(key: str) -> Sheet:
    return Sheet({key: placeholder(key, 64, 64)})


def _read(root: Path, asset: Asset, known: list[Path] | None = None) -> _Reading:
    source = Source.of(root, asset)
    named = source.named
    # Until the files are listed: a page that is missing will change its folder when it arrives.
    watched = list(dict.fromkeys([*named, source.path.parent, *(known or ())]))
    before = stamp(watched)
    try:
        refuse_outside(root, named)
        files = source.files()
        refuse_outside(root, files)
        # A skeleton is read again once the user has named a runtime.
        listed = list(dict.fromkeys([source.path, *files, *[runtimes_folder()] * (asset.kind == "skeleton")]))
        watched, before = listed, (before[0], *stamp(listed[1:]))
        return _Reading(_renamed(source.read(), asset, source.path), None, watched, before)
    except InputError as error:
        return _Reading(None, error, watched, before)


def _renamed(content: Content, asset: Asset, path: Path) -> Content:
    """A sheet's frames under the names that the game asks for."""
    if not isinstance(content, Sheet):
        return content
    if asset.frame is not None:
        if asset.frame not in content.frames:
            raise InputError(f"has no frame {asset.frame!r}", path)
        return Sheet({BASE_FRAME: content.frames[asset.frame]})
    mapped = {name: content.frames[own] for name, own in asset.frames.items() if own in content.frames}
    return Sheet({**content.frames, **mapped}, content.animations)
