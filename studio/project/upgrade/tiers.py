"""Format 1 had four win tiers, with a number each. A project now names its own."""

from studio.project.cue_terms import FORMAT_1_TIERS
from studio.project.project import file_of
from studio.project.upgrade.files import Files, is_format_1


def name_tiers(files: Files) -> Files:
    settings = files[file_of("settings")]
    rules = dict(settings["slot"].get("big_win", {}))
    numbers = {name: rules.pop(name) for name in FORMAT_1_TIERS if name in rules}
    if not (numbers or (is_format_1(settings) and "tiers" not in rules)):
        return {}
    usual = {name: {"title": f"{name.upper()} WIN", "bets": bets} for name, bets in FORMAT_1_TIERS.items()}
    tiers = dict(rules.get("tiers", settings.get("big_win", {}).get("tiers", usual)))
    tiers |= {name: tiers.get(name, usual[name]) | {"bets": bets} for name, bets in numbers.items()}
    return {
        file_of("settings"): settings | {"slot": settings["slot"] | {"big_win": rules | {"tiers": tiers}}}
    }
