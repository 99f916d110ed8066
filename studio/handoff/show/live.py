"""The show as the live link serves it: today's values, with each asset written once for each version."""

import hashlib
import io
import wave
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from studio.audio.samples import SAMPLE_RATE, Samples
from studio.base.files import naming
from studio.handoff.manifest import PackedArt, PackedSound
from studio.handoff.pack_files import names_in
from studio.handoff.show.data import SHOW, face_files, show_data, show_text
from studio.handoff.show.textures import write_art
from studio.project.assets import Asset
from studio.project.media import Media
from studio.project.project import Project

_read_face = cache(Path.read_bytes)


class _Written(NamedTuple):
    entry: PackedArt | PackedSound
    files: Mapping[str, bytes]


class LiveShow:
    def __init__(self, root: Path) -> None:
        self._media = Media(root, {})
        self._written: dict[str, tuple[object, _Written]] = {}
        """By key, with the content that it was written from."""

    def reread(self) -> None:
        """Take in files that have changed on disk, and that the caller has seen lie still."""
        self._media.reload_changed()
        self._media.reload_changed()

    def files(self, project: Project) -> dict[str, bytes]:
        """By their paths from `show.json`. No other file's path is ever given to different bytes."""
        media, assets, earlier = self._media, project.assets.assets, self._written
        media.use(assets)
        media.load_all()
        self._written = {key: each for key, each in earlier.items() if key in assets}
        for key, asset in assets.items():
            content = media.peek(key)
            is_new = key not in earlier or earlier[key][0] is not content
            if is_new and (written := self._write(key, asset)):
                self._written[key] = content, written
        entries = [written.entry for _, written in self._written.values()]
        art = [each for each in entries if isinstance(each, PackedArt)]
        show = show_data(project, art, [each for each in entries if isinstance(each, PackedSound)])
        files = {name: data for _, each in self._written.values() for name, data in each.files.items()}
        faces = {name: _read_face(file) for name, file in face_files(show).items()}
        return files | faces | {SHOW: show_text(show).encode()}

    def _write(self, key: str, asset: Asset) -> _Written | None:
        """While a file is unreadable, the last good version stays."""
        media, is_broken = self._media, key in self._media.problems
        if is_broken and (key in self._written or asset.kind != "picture"):
            return None
        if asset.kind == "sound":
            data = _wav(samples := media.sound(key))
            name, length_ms = f"{_folder([data])}/{key}.wav", round(len(samples) * 1000 / SAMPLE_RATE)
            sound = PackedSound(key=key, files=(name,), duration_ms=length_ms, status=asset.status)
            return _Written(sound, {name: data})
        with naming(media.root / asset.file), TemporaryDirectory(prefix="winstage-live-") as scratch:
            art = write_art(made := Path(scratch), key, key, asset, media, quick=True)
            files = {name: (made / name).read_bytes() for name in names_in(made)}
        folder = _folder([*files.values()])
        # An outline font's second argument is its format.
        arguments = (
            each if art.loader == "font" and number else f"{folder}/{each}"
            for number, each in enumerate(art.arguments)
        )
        moved = {"arguments": (*arguments,), "images": tuple(f"{folder}/{each}" for each in art.images)}
        return _Written(
            art.model_copy(update={**moved, "atlas": art.atlas and f"{folder}/{art.atlas}"}),
            {f"{folder}/{name}": each for name, each in files.items()},
        )


def _folder(contents: list[bytes]) -> str:
    """A game loads again only what has another path."""
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def _wav(samples: Samples) -> bytes:
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((samples.shape[1], 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(np.rint(samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
    return data.getvalue()
