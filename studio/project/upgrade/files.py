"""A project as plain data, which is what the upgrade works on."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from studio.base.model import FORMAT
from studio.project.project import file_of
from studio.project.settings import Template

Files: TypeAlias = Mapping[str, Any]
"""Each file's JSON, by its path within the project. One that could not be read is absent."""
_TELLING_PHASES: dict[Template, set[str]] = {
    "cards": {"waiting", "hole", "betting", "flop", "turn", "river", "settle", "win"},
    "slot": {"spin_start", "spin_loop", "reel_stop", "no_win", "line_win", "big_win", "total_win", "respin"},
}
"""Of format 1's templates."""


def is_old(files: Files) -> bool:
    """After a merge, only some may be. Presets and scenarios do not count: they travel between projects."""
    found = (files.get(file_of(part)) for part in ("settings", "layout", "timing", "assets"))
    return any(map(is_format_1, found))


def is_format_1(data: Any) -> bool:
    """Format 1 let a file leave its number out."""
    return isinstance(data, dict) and data.get("format", 1) == 1


def renumbered(data: dict[str, Any]) -> dict[str, Any]:
    return {"format": FORMAT} | {key: value for key, value in data.items() if key != "format"}


def template_of(files: Files) -> Template:
    """Judged by the phases if the settings do not say."""
    settings, timing = files.get(file_of("settings")), files.get(file_of("timing"))
    named = settings.get("template") if isinstance(settings, dict) else None
    phases = timing.get("phases") if isinstance(timing, dict) else None
    own = phases.keys() if isinstance(phases, dict) else set()
    return max(_TELLING_PHASES, key=lambda each: (each == named, len(own & _TELLING_PHASES[each])))
