"""Leaving items of the checklist out of a game's scope."""

from collections.abc import Mapping

from studio.base.errors import InputError
from studio.checks.checklist import TEXTS
from studio.project.edits import Changes
from studio.project.project import Project


def scoping(project: Project, in_scope: Mapping[str, bool]) -> Changes:
    """By each item's key. The same list holds keys of document control, which stay."""
    if unknown := [key for key in in_scope if key not in TEXTS]:
        raise InputError(f"{unknown[0]!r} is not an item of the checklist; it has {', '.join(TEXTS)}")
    keys = dict.fromkeys([*project.document.out_of_scope, *in_scope])
    return {("document", "out_of_scope"): [key for key in keys if not in_scope.get(key)]}
