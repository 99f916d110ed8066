"""What Winstage 0.1.0 drew otherwise from the same files. Its approvals of those must not stay current."""

from collections.abc import Collection
from pathlib import Path

from studio.art.faces import ROBOTO, face_for
from studio.art.picture import CENTRE
from studio.base.accents import composed
from studio.project.assets import Asset
from studio.project.media import Media


def has_other_scripts(text: str) -> bool:
    """They were boxes."""
    return any(face_for(char) != ROBOTO for char in composed(text))


def is_redrawn(root: Path, asset: Asset | None, frames: Collection[str], characters: str) -> bool:
    """Whether any of these frames has a pivot, which was ignored, or the font lacks any of the characters."""
    media = Media(root, {"it": asset} if asset else {})
    if characters and (font := media.font("it")):
        return bool(font.lacking(characters))
    if frames and asset and asset.file.lower().endswith(".json"):
        return any(media.picture("it", frame, (1, 1)).pivot != CENTRE for frame in frames)
    return has_other_scripts(characters)
