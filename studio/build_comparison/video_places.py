"""Where this user's recordings are. A project is shared, so its evidence names a recording only by hash."""

from contextlib import suppress
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import read_text, write_text
from studio.base.user_folders import USER_FOLDERS
from studio.references.build_result import BuildResult
from studio.references.hashing import hash_file


def remember_place(result: BuildResult, video: Path) -> None:
    with suppress(InputError, OSError, UnicodeError):
        _note(result).parent.mkdir(parents=True, exist_ok=True)
        write_text(_note(result), str(video.resolve()))


def remembered_place(result: BuildResult) -> Path | None:
    """If the same recording is still there."""
    with suppress(InputError):
        if hash_file(video := Path(read_text(_note(result)))) == result.video_sha256:
            return video
    return None


def require_same(result: BuildResult, video: Path) -> None:
    if hash_file(video) != result.video_sha256:
        raise InputError(f"is not the recording that was compared, {result.video}", video)


def _note(result: BuildResult) -> Path:
    return USER_FOLDERS.user_config_path / "compared" / f"{result.video_sha256[:32]}.txt"
