"""Opening a user's sound or video with FFmpeg, which is loaded only then."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio.base.files import naming, ordinary_size

if TYPE_CHECKING:
    from av.container import InputContainer


def open_local(path: Path, formats: str) -> "InputContainer":
    """`formats` are FFmpeg's names, with commas between. Any other content raises `av.FFmpegError`."""
    import av

    ordinary_size(path)
    with naming(path):
        path.open("rb").close()  # FFmpeg's errors do not tell a file that it cannot open from a bad one.
    # FFmpeg goes by content, not by name, and some of its formats are lists of other files or URLs to open.
    local_only = {"format_whitelist": formats, "protocol_whitelist": "file"}
    # Tags are often not UTF-8. PyAV 19 puts up with that unasked, and refuses to be asked.
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
    opened: InputContainer = av.open(str(path.absolute()), "r", container_options=local_only, **lenient)
    return opened
