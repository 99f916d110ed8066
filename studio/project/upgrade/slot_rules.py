"""Format 1 kept a slot's switches in its settings. They are now in the flow and its modules."""

from copy import deepcopy
from typing import Any

from studio.project.project import file_of
from studio.project.upgrade.files import Files

_MODULES = {"bonus": "free_spins", **{name: name for name in ("hold_and_win", "expanding_wild", "cascade")}}


def rules_to_flow(files: Files) -> Files:
    """After the frozen flow has been added. What it does not know stays, for validation to name."""
    settings = dict(files[file_of("settings")])
    rules = dict(settings.pop("slot") or {})
    changed = {file_of("settings"): settings}

    def own(file: str) -> dict[str, Any]:
        return changed.setdefault(file, deepcopy(files[file]))

    for key, module in _MODULES.items():
        if key in rules and (on := rules.pop(key)) != files[file_of("modules", module)].get("on", True):
            own(file_of("modules", module))["on"] = on
    if "order" in rules:
        own(file_of("modules", "free_spins"))["switches"]["order"]["value"] = rules.pop("order")
    if "anticipation" in rules:
        reels = own(file_of("flow"))["parts"]["reels"]
        reels["anticipation"] = reels.get("anticipation", {}) | rules.pop("anticipation")
    if "big_win" in rules:
        settings["big_win"] = settings.get("big_win", {}) | rules.pop("big_win")
    if rules:
        settings["slot"] = rules
    return changed
