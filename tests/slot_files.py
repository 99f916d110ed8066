"""The slot's generated files. `python -m tests.slot_files` writes them again."""

import json
from pathlib import Path

from studio.base.files import write_text
from studio.project.scenario import Scenario
from studio.project.storage import file_text
from studio.rounds.server.slot.outcomes import OUTCOMES
from studio.rounds.server.slot.plans import Game
from studio.rounds.slot import SlotRound

ROOT = Path(__file__).parent.parent
SCHEMA_FILE = ROOT / "docs/schemas/slot-round.schema.json"
SCENARIO_FOLDER = ROOT / "presets/templates/slot/scenarios"
SCENARIOS = {
    "no-win": ("No win", 1, "The reels stop, and the round settles in silence."),
    "line-win": ("One line", 212, "One payline wins."),
    "small-return": ("One line", 1, "One payline returns less than the stake."),
    "multi-line": ("Three lines", 5, "Three paylines win, shown together and then in turn."),
    "big-win": ("High-paying lines", 18, "A win that counts up through Big and Super to Mega."),
    "anticipation-miss": ("Anticipation that misses", 1, "Two early BONUS symbols, and no third."),
    "bonus-trigger": ("Free spins", 34, "The third BONUS symbol is anticipated, and lands."),
    "bonus-close": ("A win and free spins", 664, "A base win, a trigger, and free spins to a good total."),
    "retrigger": ("A retrigger", 404, "The second free spin awards three more."),
    "hold-and-win": ("A jackpot", 314, "Respins with a reset, a collector and a jackpot."),
    "expanding-wild": ("Expanding wilds", 188, "Two wilds expand, and their multipliers add up."),
    "cascade": ("A cascade", 5, "Three wins in a row, with a rising multiplier."),
    "combined": ("Every module", 308, "A wild, a cascade, Hold and Win, then free spins with held wilds."),
}
"""Each scenario's outcome and seed, and what it shows."""


def generated_files():
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    files = {SCHEMA_FILE: json.dumps(dialect | SlotRound.model_json_schema(), indent=2) + "\n"}
    for name, (outcome, seed, about) in SCENARIOS.items():
        result = OUTCOMES[outcome].find(str(seed), Game(), 100)
        files[SCENARIO_FOLDER / f"{name}.json"] = file_text(Scenario(about=about, round=result))
    return files


if __name__ == "__main__":
    for path, text in generated_files().items():
        write_text(path, text)
