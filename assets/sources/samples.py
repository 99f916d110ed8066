"""The welcome strip's thumbnails: a frame of each sample, as the studio captures it."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

SIZE = (192, 108)
_MOMENTS = {
    "cards": "--scenario win --phase win --from 3300",
    "slot": "--scenario big-win --phase ready",
    "wheel": "--scenario win --phase ready",
}


def build_thumbnails(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        for template, moment in _MOMENTS.items():
            project, frame = Path(scratch, template), Path(scratch, f"{template}.png")
            _winstage("new", project, "--template", template)
            _winstage("capture", project, *moment.split(), "-o", frame)
            with Image.open(frame) as picture:
                picture.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS).save(folder / frame.name)


def _winstage(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "ui", *arguments], check=True, stdout=subprocess.DEVNULL)
