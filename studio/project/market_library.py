"""The markets' profiles that come with Winstage. A project takes a copy of one, and may edit it."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from studio.base.errors import InputError
from studio.base.model import read_model
from studio.project.market import Market
from studio.project.project import Project

OWN_MARKET = Market(name="own", title="Our market")
"""With no rules yet."""


@cache
def market_library() -> dict[str, Market]:
    """By name, in the order of their titles."""
    found = (read_model(Market, path) for path in Path(str(files("presets")), "markets").glob("[!.]*.json"))
    return {market.name: market for market in sorted(found, key=lambda market: market.title)}


def markets_of(project: Project) -> dict[str, Market]:
    """The library's, with the project's own in place of the one that it is a copy of."""
    own = project.settings.market
    return market_library() | ({own.name: own} if own else {})


def market_named(project: Project, name: str) -> Market:
    choices = markets_of(project)
    if found := choices.get(name) or choices.get(name.lower()):
        return found
    listed = ", ".join(f"{each.name} ({each.title})" for each in choices.values())
    raise InputError(f"there is no market {name[:64]!r}; choose one of {listed}")
