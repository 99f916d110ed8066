"""A project's pictures, fonts and sounds, each read once, when first needed."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from studio.art.fonts import BitmapFont, read_font
from studio.art.picture import Picture, Sheet
from studio.art.placeholder import placeholder
from studio.art.sheets import read_sheet
from studio.audio.decode import read_sound
from studio.audio.samples import Samples, silence
from studio.base.errors import InputError
from studio.project.assets import Asset

T = TypeVar("T")


class Media:
    """A file that cannot be read gives a stand-in and an entry in `problems`, so the window stays usable."""

    def __init__(self, root: Path, assets: Mapping[str, Asset]) -> None:
        self.root = root
        self.problems: dict[str, InputError] = {}
        self.revision = 0
        """Grows whenever anything already handed out may be out of date."""
        self._assets = assets
        self._loaded: dict[str, Any] = {}

    def use(self, assets: Mapping[str, Asset]) -> None:
        """Follow an edit of the project's assets."""
        if assets is self._assets:
            return
        stale = [key for key, asset in self._assets.items() if assets.get(key) != asset]
        self._assets = assets
        for key in stale:
            self.forget(key)

    def forget(self, key: str) -> None:
        self._loaded.pop(key, None)
        self.problems.pop(key, None)
        self.revision += 1

    def sheet(self, key: str) -> Sheet:
        return self._load(key, read_sheet, lambda: Sheet({key: placeholder(key, 64, 64)}))

    def picture(self, key: str, frame: str, size: tuple[int, int]) -> Picture:
        """A frame, or a labelled tile of `size` where it is lacking. A plain image serves for any frame."""
        sheet = self.sheet(key)
        if key in self.problems:
            return placeholder(f"{key} {frame}".strip(), *size)
        if not frame or len(sheet.frames) == 1:
            return sheet.first
        return sheet.frames.get(frame) or placeholder(frame, *size)

    def font(self, key: str) -> BitmapFont | None:
        return self._load(key, read_font, lambda: None)

    def sound(self, key: str) -> Samples:
        return self._load(key, read_sound, lambda: silence(1))

    def load_all(self) -> None:
        """It may run on another thread, ahead of need."""
        readers = {"picture": self.sheet, "font": self.font, "sound": self.sound}
        for key, asset in self._assets.items():
            readers[asset.kind](key)

    def require_all(self) -> None:
        """Read everything now, and raise the first problem: for output that must not hold a stand-in."""
        self.load_all()
        for problem in self.problems.values():
            raise problem

    def _load(self, key: str, read: Callable[[Path], T], stand_in: Callable[[], T]) -> T:
        if key not in self._loaded:
            path = self.root / self._assets[key].file
            try:
                if not path.resolve().is_relative_to(self.root.resolve()):
                    raise InputError("is a link that leads out of the project's folder", path)
                self._loaded[key] = read(path)
            except InputError as error:
                self.problems[key] = error
                self._loaded[key] = stand_in()
        loaded: T = self._loaded[key]
        return loaded
