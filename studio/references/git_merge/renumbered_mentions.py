"""IDs and captures' paths in the project's other files, such as its prose, after a renumbering."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from studio.base.files import atomic_output, read_bytes
from studio.project.asset_files import is_inside
from studio.references.git_merge.repository import OURS, THEIRS, Repository
from studio.references.record import FOLDER


def follow_renumbering(
    root: Path, git: Repository, renamed: Mapping[int, Mapping[str, str]]
) -> Iterator[str]:
    """Rewrite each line by the new names of the side that wrote it. Gives what was done, and what was left.

    `renamed` has the new name for each old one, by git's stage, and under 0 where the side is not known.
    """
    if not (names := sorted({old for side in renamed.values() for old in side}, key=len, reverse=True)):
        return
    mention = re.compile(rf"(?:{'|'.join(map(re.escape, names))})(?![0-9A-Za-z])".encode())
    files = {file for name in names for file in git.files_with(name)} | {p.name for p in root.glob("*.json")}
    for file in sorted(files):
        if file.startswith(f"{FOLDER}/") or not (is_inside(root, path := root / file) and path.is_file()):
            continue
        if not mention.search(content := read_bytes(path)):
            continue
        ours = _lines(git.read("HEAD", file))
        theirs = _lines(git.read(git.incoming, file)) if git.incoming else _lines(content) - ours
        lines, unsure = [], set[bytes]()
        for line in content.splitlines(keepends=True):
            sides = [stage for stage, own in ((OURS, ours), (THEIRS, theirs)) if _bare(line) in own]
            if len(sides) == 1 and sides[0] in renamed:
                line = _rewritten(line, mention, renamed[sides[0]])
            elif sides and (len(sides) > 1 or 0 in renamed):
                unsure.update(mention.findall(line))
            lines.append(line)
        if (rewritten := b"".join(lines)) != content:
            with atomic_output(path) as partial:
                partial.write_bytes(rewritten)
            yield f"{file} now uses the new numbers"
        for name in sorted(unsure):
            yield f"{file} names {name.decode()}: check which side's it means"


def _rewritten(line: bytes, mention: re.Pattern[bytes], names: Mapping[str, str]) -> bytes:
    def new(found: re.Match[bytes]) -> bytes:
        return names.get(old := found[0].decode(), old).encode()

    return mention.sub(new, line)


def _lines(content: bytes | None) -> set[bytes]:
    return set(map(_bare, (content or b"").splitlines()))


def _bare(line: bytes) -> bytes:
    return line.strip().rstrip(b",")
