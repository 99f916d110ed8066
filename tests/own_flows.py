"""Projects whose flows are not the samples'."""

import json
from dataclasses import replace

from studio.project.edits import edited
from studio.references.kept_inputs import project_of, values_of
from tests.samples import sample

ROUND = ("flow", "routines", "round", "steps")
PICK = {"type": "pick", "prizes": [100, 250, 50], "total": 400}
PICKING = {
    "about": "The player's picks are turned over.",
    "steps": [
        {
            "phase": "pick",
            "steps": [
                {"wait": "open_ms"},
                {"about": "for each pick", "each": "event.prizes", "steps": [{"wait": "each_ms"}]},
            ],
        },
        {"set": {"win_meter": "win_meter + event.total"}},
    ],
}


def coin_toss():
    """No reels, no modules, and scenarios with names of its own."""
    won = [{"set": {"win_meter": "payout"}}, {"phase": "paid", "steps": [{"wait": "show_ms"}]}]
    steps = [
        {"phase": "toss", "steps": [{"wait": "least_ms"}, {"wait_for": "answer"}]},
        {
            "about": "Which side?",
            "choose": [
                {"about": "heads", "when": "round.side == 'heads'", "steps": won},
                {"about": "tails", "steps": [{"phase": "lost", "steps": [{"wait": "show_ms"}]}]},
            ],
        },
    ]
    slot = sample("slot")
    bare = replace(slot, timing=slot.timing.model_copy(update={"cues": ()}), scenarios={}, modules={})
    changes = {
        ("flow",): {
            "format": 2,
            "routines": {"round": {"steps": steps}},
            "phases": {"toss": {"awaits_result": True}},
        },
        ("animations", "phases"): {},
        ("document", "popups"): {},
    }
    for side, payout in (("heads", 200), ("tails", 0)):
        played = {"id": f"{side}-1", "cost": 100, "payout": payout, "side": side}
        changes["scenarios", side] = {"format": 2, "round": played}
    return edited(bare, changes)


def with_a_pick(presented=True):
    """The slot, with a scenario whose total rises by an event of the studio's own."""
    scenario = sample("slot").scenarios["line-win"].model_dump(mode="json")
    scenario["round"]["spin"]["closing_events"] = [PICK]
    scenario["round"]["payout"] += PICK["total"]
    routine = {("flow", "events"): {"pick": PICKING}} if presented else {}
    return edited(sample("slot"), {("scenarios", "picks"): scenario} | routine)


def renamed(template, **names):
    """Each phase or path, wherever the flow and the tables name it."""
    values = values_of(sample(template), None)
    for part in ("flow", "modules", "timing", "animations"):
        text = json.dumps(values[part])
        for old, new in names.items():
            for form in ('"phase": "{}"', '"scope": "{}"', '"anchor": "{}.', "ms('{}'"):
                text = text.replace(form.format(old), form.format(new))
        values[part] = json.loads(text)
    for file in (values["flow"], *values["modules"].values(), values["timing"], values["animations"]):
        file["phases"] = {names.get(name, name): each for name, each in file.get("phases", {}).items()}
    for file in (values["flow"], *values["modules"].values()):
        for popup in file.get("popups", {}).values():
            popup["phases"] = [names.get(name, name) for name in popup["phases"]]
    project = project_of(values)
    return replace(project, scenarios=sample(template).scenarios)
