"""Clones of a project, merged by git itself."""

import os
import subprocess

from studio.references.git_merge.settle import merge_references

_ALONE = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true"}


def git(root, *words):
    """Gives the exit status."""
    signed = "-c", "user.name=Ann", "-c", "user.email=ann@example.com", "-c", "gc.auto=0"
    command = ["git", *signed, *map(str, words)]
    return subprocess.run(
        command, cwd=root, capture_output=True, check=False, env=os.environ | _ALONE
    ).returncode


def commit(*roots):
    for root in roots:
        assert not (git(root, "add", "-A") or git(root, "commit", "--allow-empty", "-m", "Review"))


def clone(origin, name):
    """Beside `origin`, which becomes a repository if it is not one."""
    git(origin, "init", "-b", "main")
    commit(origin)
    assert not git(origin.parent, "clone", origin.name, name)
    return origin.parent / name


def start_pull(root, other, how="--no-rebase", style="merge"):
    """Commits both sides first. Gives whether git stopped at a conflict."""
    commit(root, other)
    return bool(git(root, "-c", f"merge.conflictStyle={style}", "pull", how, other, "main"))


def finish_pull(root, how="--no-rebase"):
    """Settles one conflict after another. Gives all that the merges remarked."""
    remarks = []
    for _ in range(50):
        merged = merge_references(root)
        assert not merged.problems, merged.problems
        remarks += merged.remarks
        assert not git(root, "add", "-A")
        if not (git(root, "rebase", "--continue") if how == "--rebase" else git(root, "commit", "--no-edit")):
            return remarks
    raise AssertionError("git does not finish")


def pull(root, other, how="--no-rebase", style="merge"):
    return finish_pull(root, how) if start_pull(root, other, how, style) else []
