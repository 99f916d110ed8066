"""Today's changes that a pack lacks."""

from studio.handoff.pack_contents import PackContents, is_kept
from studio.project.edits import ABSENT
from studio.references.project_values import Values
from studio.references.stale_reasons import Change, in_words
from studio.references.staleness import Judge


def unshipped(judge: Judge, choice: PackContents) -> list[Change]:
    if choice.project is None or choice.is_draft:
        return []
    packed, today = choice.project.assets.assets, judge.project.assets.assets
    found = []
    for difference in Values.of(choice.project).differences(Values.of(judge.project)):
        part, *_, key = difference.path
        if part == "assets" and ABSENT not in difference[1:]:
            ours, theirs = map(judge.contents.of, (packed[key], today[key]))
            counts = is_kept(choice.project, key) and ours != theirs
        else:
            counts = difference.path[:2] != ("layout", "underlays")
        if counts:
            found.append(in_words(judge, difference))
    return found
