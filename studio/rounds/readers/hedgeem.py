"""Reads Texas Hedge'Em game records."""

from collections.abc import Set
from decimal import Decimal
from typing import Any, Literal

from pydantic import Field

from studio.base.errors import InputError
from studio.base.model import Foreign, validate
from studio.rounds.cards import STAGES, CardRound
from studio.rounds.reader import Reader


class _HandStage(Foreign):
    handIndex: int
    gameState: Literal["STATUS_HOLE", "STATUS_FLOP", "STATUS_TURN", "STATUS_RIVER"]
    handDescShort: str
    oddsRounded: Decimal = Field(ge=0, le=10**6, decimal_places=2)
    statusIsWinner: bool


class _HedgeEmRound(Foreign):
    gameId: str
    hands: list[str]
    bc1: str
    bc2: str
    bc3: str
    bc4: str
    bc5: str
    handStageInfoList: list[_HandStage]


def _recognises(keys: Set[str]) -> bool:
    return "handStageInfoList" in keys or ({"hands", "gameId"} <= keys and "payout" not in keys)


def _read(data: Any) -> CardRound:
    return validate(CardRound, _as_round(validate(_HedgeEmRound, data)))


def _as_round(record: _HedgeEmRound) -> dict[str, Any]:
    stages = {}
    for stage in STAGES:
        state = f"STATUS_{stage.upper()}"
        infos = [info for info in record.handStageInfoList if info.gameState == state]
        stages[stage] = sorted(infos, key=lambda info: info.handIndex)
        if [info.handIndex for info in stages[stage]] != list(range(len(record.hands))):
            raise InputError(f"handStageInfoList needs each hand once at {state}")
    return {
        "id": record.gameId,
        "hands": record.hands,
        "board": [record.bc1, record.bc2, record.bc3, record.bc4, record.bc5],
        "stages": {
            stage: [
                {"description": info.handDescShort, "odds": int(info.oddsRounded * 100)} for info in infos
            ]
            for stage, infos in stages.items()
        },
        "winners": [info.handIndex for info in stages["river"] if info.statusIsWinner],
    }


READER = Reader("a Hedge'Em record", _recognises, _read, id_key="gameId", bets_in_stages=True)
