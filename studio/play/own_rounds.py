"""Finding a project's own rounds. The readers are loaded only if it has any."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from studio.project.project import ROUNDS
from studio.project.settings import Settings

if TYPE_CHECKING:
    from studio.play.round_pool import RoundPool

_FILES = (f"{ROUNDS}/index.json", f"{ROUNDS}.jsonl", f"{ROUNDS}.jsonl.zst", f"{ROUNDS}.json")


def find_pool(root: Path, settings: Callable[[], Settings]) -> "RoundPool | None":
    for path in filter(Path.is_file, (root / name for name in _FILES)):
        from studio.play.round_pool import RoundPool

        return RoundPool(path, settings)
    return None
