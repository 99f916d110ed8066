"""A skeleton's files: telling one, its version, its atlas and that atlas's pages."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from studio.art.image_files import find_pages
from studio.art.limits import MAX_DESCRIPTION_BYTES, refuse_more
from studio.base.errors import InputError
from studio.base.files import naming, parse_json, read_bytes, read_json, read_text, refuse_larger

VERSIONS = ("4.1", "4.2", "4.3")
BINARY, ATLAS = ".skel", ".atlas"
SKELETON_KEYS = frozenset({"skeleton", "bones"})
MOST_PAGES = 64
_ATLAS_ENDINGS = (ATLAS, f"{ATLAS}.txt")
_HEAD_BYTES = 64


class Page(NamedTuple):
    name: str
    is_premultiplied: bool
    is_blocky: bool
    """It is enlarged without smoothing."""


def is_skeleton(path: Path) -> bool:
    """Raises `InputError` for JSON that is broken."""
    if path.suffix.lower() != ".json" or path.is_dir():
        return path.suffix.lower() == BINARY and not path.is_dir()
    data = read_json(path, MAX_DESCRIPTION_BYTES)
    return isinstance(data, dict) and data.keys() >= SKELETON_KEYS


def is_atlas(path: Path) -> bool:
    return path.name.lower().endswith(_ATLAS_ENDINGS)


def read_skeleton(path: Path) -> tuple[str | bytes, str]:
    """Its content, and the version of Spine that exported it, such as `4.1`."""
    content: str | bytes
    if path.suffix.lower() == BINARY:
        refuse_larger(path, MAX_DESCRIPTION_BYTES)
        content = read_bytes(path)
        # The version follows a hash, whose form has changed over the years.
        said = (found := re.search(rb"[234]\.\d\.\d+", content[:_HEAD_BYTES])) and found[0].decode()
    else:
        data = parse_json(content := read_text(path, MAX_DESCRIPTION_BYTES), path)
        head = data.get("skeleton") if isinstance(data, dict) else None
        said = str(head.get("spine", "")) if isinstance(head, dict) else ""
    if not (version := re.match(r"\d+\.\d+", said or "")):
        raise InputError("is not a Spine skeleton: it does not say which version exported it", path)
    if version[0] not in VERSIONS:
        raise InputError(f"is from Spine {version[0]}; export it from one of {', '.join(VERSIONS)}", path)
    return content, version[0]


def find_atlas(skeleton: Path) -> Path:
    """The one of its name, or else the only one beside it."""
    with naming(skeleton):
        beside = sorted(each for each in skeleton.parent.iterdir() if is_atlas(each) and each.name[0] != ".")
    own = [each for each in beside if each.name.lower().removesuffix(".txt") == skeleton.stem.lower() + ATLAS]
    if len(found := own or beside) == 1:
        return found[0]
    names = ", ".join(each.name for each in found)
    cause = f"could use any of {names}" if found else f"has no {ATLAS} file beside it"
    raise InputError(f"{cause}; bring its atlas along with it, or name that with --atlas", skeleton)


def read_atlas(path: Path) -> tuple[str, list[Page]]:
    """A page's name is the first line after a blank one, and its settings follow it."""
    text, pages = read_text(path, MAX_DESCRIPTION_BYTES), []
    for block in re.split(r"\n\s*\n", text.strip()):
        lines = [line.strip() for line in block.splitlines()]
        names = [number for number, line in enumerate(lines) if ":" not in line]
        if names:
            own = lines[names[0] + 1 : names[1] if names[1:] else None]
            settings = dict(line.replace(" ", "").split(":", 1) for line in own)
            blocky = settings.get("filter", "").lower().endswith(",nearest")
            if "size" not in settings:
                raise InputError(f"is not a Spine atlas: its page {lines[names[0]][:60]!r} has no size", path)
            pages.append(Page(lines[names[0]], settings.get("pma") == "true", blocky))
    if not pages:
        raise InputError("is not a Spine atlas: it names no image", path)
    refuse_more(len(pages), MOST_PAGES, "pages", path)
    return text, pages


def atlas_files(path: Path) -> list[Path]:
    """The atlas, and then its pages."""
    return [path, *find_pages(path, [page.name for page in read_atlas(path)[1]])]


def digest_of(skeleton: Path, atlas: Path) -> str:
    """The same wherever the files lie, and whatever git has done to their line ends."""
    is_binary = skeleton.suffix.lower() == BINARY
    content = read_bytes(skeleton) if is_binary else read_text(skeleton, MAX_DESCRIPTION_BYTES).encode()
    return hashlib.sha256(content + atlas_digest(atlas).encode()).hexdigest()[:16]


def atlas_digest(atlas: Path) -> str:
    digest = hashlib.sha256(read_atlas(atlas)[0].encode())
    for page in atlas_files(atlas)[1:]:
        with naming(page), page.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()
