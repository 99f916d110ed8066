"""What can be done with a listed round."""

import asyncio
import re
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.play.browsing.table import Numbers
from studio.project.names import unused_name
from studio.rounds.cards import CardRound
from studio.rounds.slot import SlotRound
from ui.panels.rounds.source import Source
from ui.scenarios import save_scenario
from ui.workbench import Workbench

MOST_DEALT = 100


def _title(source: Source, number: int) -> str:
    mode = source.file.mode if source.file else ""
    return f"{mode or 'round'} {source.table.ids[number]}"


def play(bench: Workbench, source: Source, number: int) -> None:
    bench.programme.play_round(f"{_title(source, number)} (from a file)", source.scenario(number))


async def save_as_scenario(parent: QWidget, bench: Workbench, source: Source, number: int) -> None:
    document, title = bench.document, _title(source, number)
    scenario = source.scenario(number)
    proposed = unused_name("-".join(re.findall(r"\w+", title)), document.project.scenarios)
    scenario = scenario.model_copy(update={"about": scenario.about or f"From {source.path.name}: {title}."})
    if name := await save_scenario(parent, bench, scenario, title, proposed):
        bench.programme.play_scenario(name)


async def deal_by_hand(bench: Workbench, source: Source, numbers: Numbers) -> None:
    rounds: list[CardRound | SlotRound] = []
    project_root = bench.document.root
    for number in numbers[:MOST_DEALT]:
        with suppress(InputError):  # The browser lists it as broken.
            rounds.append((await asyncio.to_thread(source.scenario, int(number))).round)
    if rounds and bench.document.root == project_root:
        bench.programme.play_by_hand(rounds)
        count = "this round" if len(rounds) == 1 else f"these {len(rounds)} rounds in turn"
        bench.notice.emit(f"Playing {count} by hand, from {source.path.name}.")
