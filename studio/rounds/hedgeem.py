"""Reads Texas Hedge'Em game records: one to a line, or a JSON list, or a single record."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from studio.base.errors import InputError
from studio.base.files import parse_json, read_text
from studio.base.model import validate
from studio.rounds.cards import STAGES, CardRound
from studio.rounds.entries import RoundEntry


class _Foreign(BaseModel):
    """Records carry more than a presentation needs, so other keys are expected."""

    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


class _HandStage(_Foreign):
    handIndex: int
    gameState: Literal["STATUS_HOLE", "STATUS_FLOP", "STATUS_TURN", "STATUS_RIVER"]
    handDescShort: str
    oddsRounded: Decimal = Field(ge=0, le=10**6, decimal_places=2)
    statusIsWinner: bool


class _Record(_Foreign):
    gameId: str
    hands: list[str]
    bc1: str
    bc2: str
    bc3: str
    bc4: str
    bc5: str
    handStageInfoList: list[_HandStage]


def read_records(path: Path) -> Iterator[RoundEntry[CardRound]]:
    text = read_text(path)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise InputError("holds no rounds", path)
    if path.suffix.lower() == ".json":
        document = parse_json(text, path)
        for number, record in enumerate(document if isinstance(document, list) else [document], 1):
            yield _entry(record, path, f"record {number}")
        return
    for number, line in lines:
        try:
            yield _entry(parse_json(line, path, number), path, f"line {number}")
        except InputError as error:
            yield RoundEntry("", error.place, error)


def _entry(data: Any, path: Path, place: str) -> RoundEntry[CardRound]:
    round_id = str(data.get("gameId", "")) if isinstance(data, dict) else ""
    try:
        plain = _as_round(validate(_Record, data, path, place), path, place)
        return RoundEntry(round_id, place, validate(CardRound, plain, path, place))
    except InputError as error:
        return RoundEntry(round_id, place, error)


def _as_round(record: _Record, path: Path, place: str) -> dict[str, Any]:
    stages = {}
    for stage in STAGES:
        state = f"STATUS_{stage.upper()}"
        infos = [info for info in record.handStageInfoList if info.gameState == state]
        stages[stage] = sorted(infos, key=lambda info: info.handIndex)
        if [info.handIndex for info in stages[stage]] != list(range(len(record.hands))):
            raise InputError(f"handStageInfoList needs each hand once at {state}", path, place)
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
