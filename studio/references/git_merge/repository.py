"""Reading the git repository that a project may be in. Without one, or without git, it holds nothing."""

import subprocess
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from studio.base.files import naming

BASE, OURS, THEIRS = 1, 2, 3
"""The stages in which git's index holds a file that is in conflict."""
_INCOMING = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")
_LFS_POINTER = b"version https://git-lfs"


class Repository:
    """Paths are relative to the project, which need not be at the repository's top."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def unmerged(self) -> dict[str, set[int]]:
        """The stages of each file that is in conflict."""
        stages: dict[str, set[int]] = {}
        for line in self._lines("ls-files", "-z", "--unmerged"):
            facts, _, path = line.partition("\t")
            stages.setdefault(path, set()).add(int(facts[-1]))
        return stages

    @cached_property
    def incoming(self) -> str | None:
        """The commit that is being merged or replayed."""
        return next((name for name in _INCOMING if self._run("rev-parse", "-q", "--verify", name)), None)

    def read(self, revision: str, path: str) -> bytes | None:
        """A revision is a commit, or `:2` for a stage."""
        content = self._run("cat-file", "blob", f"{revision}:./{path}")
        if content and content.startswith(_LFS_POINTER):
            return self._run("cat-file", "--filters", f"{revision}:./{path}")
        return content

    def revisions(self, path: str) -> Iterator[str]:
        """All that may hold `path`, those of the merge first."""
        heads = ["HEAD", *filter(None, [self.incoming])]
        yield from (f":{OURS}", f":{THEIRS}", *heads)
        past = self._run("rev-list", "--full-history", "--all", *heads, "--", path) or b""
        yield from past.decode().split()

    def extract(self, revision: str, path: str, target: Path) -> bool:
        """Write a file, or a folder, as it is in `revision`. False if it is not there."""
        listed = self._lines("ls-tree", "-r", "-z", "--name-only", revision, "--", path)
        for name in listed or [path]:
            if ".." in name.split("/") or (content := self.read(revision, name)) is None:
                return False
            with naming(file := target / Path(name).relative_to(path), "written"):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
        return True

    def files_with(self, words: str) -> list[str]:
        return self._lines("grep", "-z", "-I", "--files-with-matches", "--fixed-strings", "-e", words)

    def _lines(self, *words: str) -> list[str]:
        return (self._run(*words) or b"").decode(errors="surrogateescape").split("\0")[:-1]

    def _run(self, *words: str) -> bytes | None:
        # A file monitor is a program that the folder's own settings would name.
        command = ["git", "-c", "core.fsmonitor=false", "--literal-pathspecs", *words]
        try:
            done = subprocess.run(
                command, cwd=self._root, stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
        except OSError:
            return None
        return None if done.returncode else done.stdout
