"""The terms of play that a game is told as it authenticates."""

import math
from collections.abc import Mapping
from typing import Any

from studio.game_server.amounts import UNIT, in_millionths
from studio.project.market import Market
from studio.project.settings import Settings

_RESTRICTIONS = (
    "socialCasino",
    "disabledFullscreen",
    "disabledTurbo",
    "disabledSuperTurbo",
    "disabledAutoplay",
    "disabledSlamstop",
    "disabledSpacebar",
    "disabledBuyFeature",
    "displayNetPosition",
    "displayRTP",
    "displaySessionTimer",
)


def bet_levels(settings: Settings) -> list[int]:
    return sorted({max(in_millionths(each, settings.currency), 1) for each in settings.stakes})


def config(settings: Settings, costs: Mapping[str, float]) -> dict[str, Any]:
    levels = bet_levels(settings)
    return {
        "gameID": settings.game_code,
        "minBet": levels[0],
        "maxBet": levels[-1],
        "stepBet": math.gcd(*levels),
        "defaultBetLevel": min(levels, key=lambda level: abs(level - UNIT)),
        "betLevels": levels,
        "betModes": {mode: {"mode": mode, "costMultiplier": cost} for mode, cost in costs.items()},
        "jurisdiction": _jurisdiction(settings.market),
    }


def _jurisdiction(market: Market | None) -> dict[str, Any]:
    """The project's market, so that the build can be tried under the same rules. The duration is in ms."""
    rules: dict[str, Any] = dict.fromkeys(_RESTRICTIONS, False) | {"minimumRoundDuration": 0}
    if market:
        rules["disabledTurbo"] = rules["disabledSuperTurbo"] = market.speed.bars_fast_play
        rules["disabledSlamstop"] = market.speed.bars_slam_stop
        rules["minimumRoundDuration"] = 0 if market.length.is_average else market.least_ms(is_slot=True)
    return rules
