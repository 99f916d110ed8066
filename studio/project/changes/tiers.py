"""Adding, renaming, moving and removing win tiers, as changes for `edited`. Cue rows and clips follow."""

from collections.abc import Callable, Mapping

from studio.base.errors import InputError
from studio.project.changes.clip_timing import rename_mark
from studio.project.changes.cue_edits import CUES
from studio.project.clips.timing import REACHED
from studio.project.cue_words import spaced
from studio.project.edits import ABSENT, Changes, ValuePath
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.win_tiers import MOST_BETS, WinTier

TIERS: ValuePath = ("settings", "big_win", "tiers")
_FIRST_BETS = 15


def tiers_in(project: Project) -> Mapping[str, WinTier]:
    return project.settings.big_win.tiers


def add_tier(project: Project) -> Changes:
    """Above the others. Its wins keep the rows that played for them before."""
    tiers, below = tiers_in(project), project.win_tiers[-1]
    name = unused_name("new_tier", tiers)
    bets = min(2 * tiers[below].bets, MOST_BETS) if tiers else _FIRST_BETS
    changes = _conditions(project, lambda listed: (*listed, name) if below in listed else listed)
    return changes | {(*TIERS, name): {"title": spaced(name).upper(), "bets": bets}}


def rename_tier(project: Project, old: str, new: str) -> Changes:
    if new == old:
        return {}
    if new in tiers_in(project):
        raise InputError(f"there is a tier {new!r} already")
    changes = _conditions(project, lambda listed: tuple(new if each == old else each for each in listed))
    changes[TIERS] = {new if name == old else name: tier for name, tier in tiers_in(project).items()}
    for name, clip in project.clips.items():
        if clip.tiers:
            changes |= rename_mark(project, name, REACHED + old, REACHED + new)
    return changes


def move_tier(project: Project, name: str, bets: float) -> Changes:
    """It stays between its neighbours."""
    numbers = [bets if each == name else tier.bets for each, tier in tiers_in(project).items()]
    if numbers != sorted(set(numbers)):
        raise InputError("each tier must start above the one before")
    return {(*TIERS, name, "bets"): bets}


def remove_tier(project: Project, name: str) -> Changes:
    """Clips keep what hangs on its mark, which no longer comes."""
    if rows := [
        row.id
        for row in project.timing.cues
        if set(row.when.tiers) == {name} or row.anchor.endswith(f".{REACHED}{name}")
    ]:
        raise InputError(f"change or remove the cue rows that play only for {name} first: {', '.join(rows)}")
    changes = _conditions(project, lambda listed: tuple(each for each in listed if each != name))
    return changes | {(*TIERS, name): ABSENT}


def _conditions(
    project: Project, changed: Callable[[tuple[str, ...]], tuple[str, ...]]
) -> dict[ValuePath, object]:
    return {
        (*CUES, position, "when"): row.when.model_copy(update={"tiers": listed})
        for position, row in enumerate(project.timing.cues)
        if (listed := changed(row.when.tiers)) != row.when.tiers
    }
