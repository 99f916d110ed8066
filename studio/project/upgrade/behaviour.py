"""Format 1 kept some of how a phase behaves among the prose. It belongs in the timing table."""

from copy import deepcopy

from studio.project.project import file_of
from studio.project.upgrade.files import Files

_OF_BLOCKS = ("loop", "passes", "fallback", "completion_event")
_LAST_PHASES = {"big_win": "big_win_hold"} | {
    name: name
    for name in ("win", "bonus_intro", "retrigger", "bonus_outro", "hold_intro", "jackpot", "hold_outro")
}
"""Of each of format 1's popups."""


def move_behaviour(files: Files) -> Files:
    blocks, document, timing = (file_of(part) for part in ("animations", "document", "timing"))
    found = [
        (blocks, "phases", name, name, key)
        for name, block in files.get(blocks, {}).get("phases", {}).items()
        for key in _OF_BLOCKS
        if key in block
    ]
    found += [
        (document, "popups", name, _LAST_PHASES[name], "dismiss")
        for name, popup in files.get(document, {}).get("popups", {}).items()
        if name in _LAST_PHASES and "dismiss" in popup
    ]
    changed = {file: deepcopy(files[file]) for file in (blocks, document, timing) if found and file in files}
    for file, section, name, phase, key in found:
        value = changed[file][section][name].pop(key)
        if phase in changed.get(timing, {}).get("phases", {}):
            changed[timing]["phases"][phase][key] = value
    return changed
