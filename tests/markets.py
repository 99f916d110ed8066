"""Projects that have chosen a market."""

from functools import cache

from studio.project.edits import edited
from studio.project.market_library import market_library
from tests.samples import sample

MARKET = ("settings", "market")


def market(name="gb"):
    return market_library()[name]


def obeying(project, name="gb"):
    return edited(project, {MARKET: market(name)})


@cache
def sample_in(template, name="gb"):
    return obeying(sample(template), name)
