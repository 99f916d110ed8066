"""References from elsewhere: a file, which is copied in, or an address, which is never fetched."""

from contextlib import closing
from itertools import islice
from pathlib import Path

from studio.art.image_files import IMAGE_SUFFIXES
from studio.base.errors import InputError
from studio.base.files import naming, refuse_larger
from studio.project.project import Project
from studio.references import store
from studio.references.add_version import STILL_REFUSED, TYPE_OF_SUFFIX, Target, add_version
from studio.references.capture_streams import pictures
from studio.references.hashing import files_in, hash_data
from studio.references.record import Reference, ReferenceType

MAX_BYTES = 4 * 2**30


def add_file(
    root: Path, project: Project, target: Target, path: Path, kind: ReferenceType | None = None
) -> Reference:
    """A video, a GIF or a folder of screenshots. One picture counts only if it is declared a storyboard."""
    target.check(root, project)
    with naming(path):
        path.stat()
    suffix = "" if path.is_dir() else path.suffix.lower()
    if not (path.is_dir() or (suffix and suffix in TYPE_OF_SUFFIX and path.is_file())):
        raise InputError(f"is not a folder, or a {', '.join(filter(None, TYPE_OF_SUFFIX))} file", path)
    for file in files_in(path) if path.is_dir() else [path]:
        if file != path and not (file.suffix.lower() in IMAGE_SUFFIXES and file.is_file()):
            raise InputError("is not a picture, and a screenshot sequence holds nothing else", file)
        refuse_larger(file, MAX_BYTES)
    with closing(pictures(path)) as shown:
        frames = len(list(islice(shown, 2)))
    if frames < (1 if kind == "storyboard" and suffix in IMAGE_SUFFIXES else 2):
        raise InputError(STILL_REFUSED, path)
    with store.locked(root):
        reference = target.find(root, project, lambda _version: False)
        return add_version(root, reference, {"type": kind or TYPE_OF_SUFFIX[suffix]}, path, suffix)


def add_url(
    root: Path, project: Project, target: Target, url: str, kind: ReferenceType | None = None
) -> Reference:
    target.check(root, project)
    url = url.strip()
    ending = url.lower().partition("#")[0].partition("?")[0]
    if ending.endswith(IMAGE_SUFFIXES) and kind != "storyboard":
        raise InputError(STILL_REFUSED, url)
    fields = {"type": kind or ("GIF" if ending.endswith(".gif") else "video"), "url": url}
    with store.locked(root):
        reference = target.find(root, project, lambda version: version.url == url)
        return add_version(root, reference, fields | {"sha256": hash_data(url)})
