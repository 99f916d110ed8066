"""Format 1 ended an anticipation in one of a few styles. They are now states of the symbol table."""

from studio.project.project import file_of
from studio.project.upgrade.files import Files

_STATES: dict[str, dict[str, dict[str, str | None]]] = {
    "win_resolve": {"pulse": {}, "shake": {"hit": "symbol_reveal"}, "none": {"hit": None}},
    "miss_resolve": {
        "dim": {},
        "shake": {"miss": "symbol_reveal", "beside_miss": "symbol_fade"},
        "none": {"miss": None},
    },
}


def resolves_to_states(files: Files) -> Files:
    """After the frozen look has been added, whose table has the usual styles."""
    settings, table = files[file_of("settings")], files[file_of("symbols")]
    rule, default = dict(settings["slot"]["anticipation"]), dict(table["default"])
    for key, styles in _STATES.items():
        if key in rule:
            default |= styles[rule.pop(key)]
    return {
        file_of("settings"): settings | {"slot": settings["slot"] | {"anticipation": rule}},
        file_of("symbols"): table | {"default": default},
    }
