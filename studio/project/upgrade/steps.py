"""The upgrade to format 2."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from studio.project.upgrade.anticipation_styles import resolves_to_states
from studio.project.upgrade.behaviour import move_behaviour
from studio.project.upgrade.files import Files, is_format_1, is_old, renumbered
from studio.project.upgrade.frozen_look import add_frozen_look
from studio.project.upgrade.old_effects import pictures_to_clips, rows_to_clips
from studio.project.upgrade.slot_rules import rules_to_flow
from studio.project.upgrade.tiers import name_tiers

STEPS: tuple[Callable[[Files], Files], ...] = (
    # Each gives the files that it changes or adds, and alters nothing that it is given. It runs on every
    # project and goes by what it finds, since a merge can bring old lines into a file of format 2.
    add_frozen_look,
    pictures_to_clips,
    rows_to_clips,
    move_behaviour,
    resolves_to_states,
    name_tiers,
    rules_to_flow,
)


def upgraded(files: Files) -> dict[str, Any]:
    """A file with nothing to upgrade stays the same object. An `InputError` names a file that is at fault."""
    result = dict(files)
    for step in STEPS:
        # What has the wrong shape is left for validation, which names the mistake.
        with suppress(LookupError, TypeError, AttributeError, ValueError):
            result |= {file: data for file, data in step(result).items() if data != result.get(file)}
    if is_old(files):
        result |= {file: renumbered(data) for file, data in result.items() if is_format_1(data)}
    return result
