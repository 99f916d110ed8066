"""Small slot rounds, written out, and ways to read what a timeline shows."""

from studio.flow.hud import read_meters
from studio.project.edits import edited
from studio.project.scenario import Scenario
from studio.timeline.nodes import Label
from tests.samples import played, rule_path, sample

NAMES = {"S": {"name": "S", "scatter": True}, "W": "W", "a": "L1", "b": "L2", "c": "L3", "h": "H1"}


def board(text):
    """Reels from left to right, each from top to bottom: `abc aSc`."""
    return [[NAMES[letter] for letter in reel] for reel in text.split()]


def line(amount, row=0, number=1):
    cells = [[reel, row] for reel in range(3)]
    return {"kind": "line", "symbol": "L1", "amount": amount, "cells": cells, "line": number}


def spin(reels="abc abc abc bca cab", wins=(), before=0, **more):
    win = sum(each["amount"] for each in wins)
    steps = [{"wins": wins, "spin_win": win}] if wins else []
    return {"board": board(reels), "steps": steps, "win": win, "total": before + win} | more


def slot_round(paid, *features, payout=None):
    payout = paid["win"] + sum(feature["win"] for feature in features) if payout is None else payout
    return Scenario(
        round={"id": "1", "bet": 100, "cost": 100, "spin": paid, "features": features, "payout": payout}
    )


def with_rules(**rules):
    """The slot sample with other rules. `big_win__enabled` is a path."""
    return edited(sample("slot"), {rule_path(key.replace("__", ".")): value for key, value in rules.items()})


def play(scenario, project=None, **options):
    return played(scenario, project or sample("slot"), **options)


def names(timeline):
    """The phases of the round itself."""
    return [phase.name for phase in timeline.phases if phase.start >= 0][:-1]


def texts(timeline, time):
    return {node.id: node.content.text for node in timeline.frame(time) if isinstance(node.content, Label)}


def meters(timeline, time):
    return read_meters(timeline.game_nodes(time), timeline.project.settings.currency)
