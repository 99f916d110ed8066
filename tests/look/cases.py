"""What is played: format-1 projects that never change, in many ways."""

import json
import shutil
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from studio.base.time import MS
from studio.flow.build import build_timeline
from studio.play.round_file import open_round_file
from studio.project.media import Media
from studio.project.storage import load_project
from studio.rounds.entries import find_entry
from studio.timeline.log import Drop, Skip
from tests.outside import shared
from tests.samples import take_of

PROJECTS = Path(__file__).parent / "projects"
SOURCES = {
    "cards": (PROJECTS / "common", PROJECTS / "cards"),
    "slot": (PROJECTS / "common", PROJECTS / "slot"),
    "worked": (Path(__file__).parents[1] / "fixtures/format-1-worked/game",),
}
_FOLDERS = TemporaryDirectory()


@dataclass(frozen=True)
class Case:
    project: str
    round: str
    """A scenario, or `FILE#ID` among the outside rounds."""
    manner: str = ""
    edits: dict = field(default_factory=dict)
    """Merged into the format-1 files before they are opened."""
    options: dict = field(default_factory=dict)
    """Those of `take_of`."""
    interruptions: tuple = ()
    """Each is `Skip` or `Drop`, a phase, and the milliseconds into it."""
    failed: tuple = ()
    late_presses: bool = False
    then: str = ""
    """A scenario that is played next."""
    session_ms: int | None = None
    """When the server opens the session, if that is late."""
    samples: int = 2
    """How many frames are taken from the first phase of each name."""

    @property
    def name(self):
        return f"{self.project} {self.round} {self.manner}".strip()

    @property
    def is_outside(self):
        return "#" in self.round

    def play(self):
        """The timeline, and the art."""
        project, media = _opened(self.project, json.dumps(self.edits))
        take = take_of(project, self._scenario(project), **self.options)
        if self.then:
            later = take_of(project, self.then).log[1:]
            take = take.with_entries(*(each.model_copy(update={"token": each.token + 100}) for each in later))
        if self.session_ms is not None:
            session = take.log[0].model_copy(update={"at": self.session_ms * MS})
            take = take.model_copy(update={"log": (session, *take.log[1:])})
        take = take.model_copy(update={"failed_assets": self.failed, "open": self.late_presses})
        timeline = build_timeline(project, take)
        for kind, phase, ms in self.interruptions:
            take = take.with_entries(kind(at=timeline.find_phase(phase).start + ms * MS))
            timeline = build_timeline(project, take)
        while timeline.awaited == "dismissal":
            take = take.with_entries(Skip(at=timeline.awaited_from + 900 * MS))
            timeline = build_timeline(project, take)
        return timeline, media

    def _scenario(self, project):
        if not self.is_outside:
            return self.round
        path, _, round_id = self.round.partition("#")
        file = open_round_file(shared(f"rounds/{path}"), project.settings)
        return file.scenario(find_entry(file.entries(), round_id, file.path))


@cache
def _opened(name, edits):
    root = Path(mkdtemp(dir=_FOLDERS.name))
    for source in SOURCES[name]:
        shutil.copytree(source, root, dirs_exist_ok=True)
    for file, changes in json.loads(edits).items():
        (root / file).write_text(json.dumps(_merged(json.loads((root / file).read_bytes()), changes)))
    project = load_project(root)
    return project, Media(root, project.assets.assets)


def _merged(data, changes):
    if not (isinstance(data, dict) and isinstance(changes, dict)):
        return changes
    return data | {key: _merged(data.get(key), value) for key, value in changes.items()}


def _rules(**rules):
    return {"winstage.json": {"slot": rules}}


def _pressed(*popups):
    return {"document.json": {"popups": {name: {"dismiss": "press"} for name in popups}}}


def _blocks(**phases):
    return {"animations.json": {"phases": phases}}


def _turned(layer):
    tween = {"duration_ms": 1500, "angle": {"start": 9, "end": -4}, "scale": {"start": 0.7, "end": 1}}
    row = {"id": "turn", "anchor": "spin_start.start", "action": "tween", "target": layer, "tween": tween}
    return {"timing.json": {"cues": [row]}}


def _sounding(*anchors):
    rows = [
        {"id": f"row_{number}", "anchor": anchor, "action": "play_sound", "target": "ramp_loop_end"}
        for number, anchor in enumerate(anchors)
    ]
    return {"timing.json": {"cues": rows}}


def _resized(*layers):
    """A larger stage, on which these layers are moved and scaled."""
    moved = {name: {"landscape": {"x": 631, "scale": 0.8}} for name in layers}
    currency = {"symbol": "kr", "decimals": 0, "symbol_after": True}
    settings = {"landscape": {"width": 1600, "height": 800}, "currency": currency}
    return {"winstage.json": settings, "layout.json": {"layers": moved}}


def _every_scenario():
    for project, sources in SOURCES.items():
        for name in sorted(path.stem for path in (sources[-1] / "scenarios").iterdir()):
            yield Case(project, name, samples=7)
            yield Case(project, name, "portrait", options={"orientation": "portrait"}, samples=1)
            yield Case(project, name, "fast", options={"fast": True}, samples=1)


def _interrupted(project, scenario, *phases):
    for phase in phases:
        for kind in (Skip, Drop):
            manner = f"{kind.__name__.lower()} in {phase}"
            yield Case(project, scenario, manner, interruptions=((kind, phase, 230),), samples=0)


def _outside(project, path, *ids):
    for number, round_id in enumerate(ids):
        options = {"orientation": "portrait"} if number % 2 else {}
        yield Case(project, f"{path}#{round_id}", options=options)


_SLOT_POPUPS = ("big_win", "bonus_intro", "retrigger", "bonus_outro", "hold_intro", "jackpot", "hold_outro")
_CARD_MARKS = (
    *("hole.card_launch", "hole.card_land", "betting.bet"),
    *(f"{stage}.card_{mark}" for stage in ("flop", "turn", "river") for mark in ("launch", "flip")),
)
_NO_ODDS = {
    "scenarios/no-win.json": {"round": {"stages": {"turn": [{"description": "Pair", "odds": 0}] * 3}}}
}
_HINTED = {"scenarios/line-win.json": {"round": {"spin": {"hint": [0, 0, 1, 0, 2]}}}}
_COLUMN = {"kind": "cluster", "symbol": "H1", "amount": 150, "cells": [[2, row] for row in range(8)]}
_TALL = {"board": [["H1"] * 8] * 5, "steps": [{"wins": [_COLUMN] * 2, "spin_win": 300}]}
_CASES = [
    *_every_scenario(),
    *_interrupted("cards", "win", "hole", "betting", "flop", "river", "win"),
    *_interrupted("slot", "big-win", "spin_start", "reel_stop", "line_win", "big_win", "big_win_hold"),
    *_interrupted("slot", "bonus-trigger", "anticipation", "bonus_intro", "bonus_outro"),
    *_interrupted("slot", "cascade", "cascade_remove"),
    *_interrupted("slot", "expanding-wild", "wild_expand"),
    *_interrupted("slot", "hold-and-win", "respin", "hold_count"),
    *_interrupted("worked", "big-win", "line_win", "big_win"),
    Case("cards", "win", "slow server", options={"delay_ms": 700}, samples=7),
    Case("slot", "line-win", "slow server", options={"delay_ms": 2500}),
    Case("cards", "win", "muted", options={"mute": True}, samples=0),
    Case("cards", "win", "no effects", options={"no_effects": True}, samples=0),
    Case("slot", "big-win", "no effects", options={"no_effects": True}, samples=0),
    Case("cards", "win", "failed art", failed=("cards", "coins", "display_font", "logo", "win_plate")),
    Case("slot", "big-win", "failed popup", failed=("coins", "display_font", "popup_plate", "big_win")),
    Case("slot", "cascade", "failed burst", failed=("burst", "cell_glow")),
    Case("slot", "bonus-trigger", "failed symbols", failed=("symbols", "reel_glow"), samples=1),
    Case("cards", "win", "pressed", _pressed("win"), late_presses=True, samples=7),
    Case("slot", "big-win", "pressed at once", _pressed("big_win")),
    *(
        Case("slot", name, "pressed", _pressed(*_SLOT_POPUPS), late_presses=True)
        for name in ("big-win", "retrigger", "hold-and-win")
    ),
    Case("slot", "line-win", "looped", _blocks(splash={"loop": "loop"}, line_win={"loop": "loop"})),
    Case("cards", "win", "resized", _resized("board", "shoe", "hud_bar", "win_plate")),
    Case("slot", "combined", "resized", _resized("reels", "hud_bar", "popup_plate"), samples=1),
    Case("cards", "tie", "frame by frame", samples=40),
    Case("cards", "win", "on every mark", _sounding(*_CARD_MARKS), samples=0),
    Case("cards", "no-win", "no odds", _NO_ODDS, samples=3),
    Case("cards", "tie", "then another", then="no-win", samples=3),
    Case("slot", "odd-grid", "then another", then="no-win", samples=3),
    Case("slot", "no-win", "slow to load", session_ms=2000, samples=3),
    Case("slot", "line-win", "hinted", _HINTED | _rules(anticipation={"source": "server_hint"})),
    Case("slot", "bonus-trigger", "one reel", _rules(anticipation={"eligible_reels": [3]}), samples=0),
    Case("slot", "line-win", "tall", {"scenarios/line-win.json": {"round": {"spin": _TALL}}}),
    Case("slot", "line-win", "turned reels", _turned("reels")),
    Case("slot", "combined", "trigger first", _rules(order="trigger_first"), samples=0),
    Case("slot", "combined", "no modules", _rules(cascade=False, expanding_wild=False), samples=0),
    Case("slot", "bonus-trigger", "no bonus", _rules(bonus=False)),
    Case("slot", "hold-and-win", "switched off", _rules(hold_and_win=False)),
    Case("slot", "big-win", "no tiers", _rules(big_win={"enabled": False})),
    Case("slot", "big-win", "low tiers", _rules(big_win={"big": 2, "super": 4, "mega": 6, "epic": 8})),
    Case("slot", "anticipation-miss", "shake", _rules(anticipation={"miss_resolve": "shake"}), samples=7),
    Case("slot", "anticipation-miss", "no resolve", _rules(anticipation={"miss_resolve": "none"})),
    *_outside("cards", "cards/three-hands.jsonl", "20170921.033836", "20170921.033842"),
    *_outside("cards", "cards/four-hands.jsonl", "20170209.044131", "20170209.044140"),
    *_outside("slot", "slot/cluster/books_base.jsonl.zst", "23", "16"),
    *_outside("slot", "slot/cluster/books_bonus.jsonl.zst", "25", "23"),
    *_outside("slot", "slot/expwilds/books_base.jsonl.zst", "6", "0"),
    *_outside("slot", "slot/expwilds/books_bonus.jsonl.zst", "56", "38"),
    *_outside("slot", "slot/expwilds/books_superspin.jsonl.zst", "47", "58"),
    *_outside("slot", "slot/lines/books_base.jsonl.zst", "30", "0"),
    *_outside("slot", "slot/lines/books_bonus.jsonl.zst", "12", "50"),
    *_outside("slot", "slot/own_events/books_base.jsonl", "6", "1"),
    *_outside("slot", "slot/scatter/books_base.jsonl.zst", "30", "27"),
    *_outside("slot", "slot/scatter/books_bonus.jsonl.zst", "29", "15"),
    *_outside("slot", "slot/ways/books_base.jsonl.zst", "42", "0"),
    *_outside("slot", "slot/ways/books_bonus.jsonl.zst", "25", "42"),
]
CASES = {case.name: case for case in _CASES}
