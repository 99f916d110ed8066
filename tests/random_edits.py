"""Random edits of a project. Some are refused."""

from studio.project.edits import ABSENT
from studio.references.kept_inputs import values_of


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*path, key))
    else:
        yield path, value


def random_edit(chance, project, phase):
    """Half are drawn from the values nearest the phase, where a mistake is likeliest."""
    values = values_of(project, None)
    part = chance.choice(("timing", "timing", "layout", "presets", "settings", "assets"))
    assets, rows = project.assets.assets, project.timing.cues
    if part == "assets":
        key = chance.choice([*assets])
        return {("assets", "assets", key): assets[chance.choice(project.asset_keys(assets[key].kind))]}
    if part == "timing" and chance.random() < 0.15:
        return {("timing", "cues", chance.randrange(len(rows))): ABSENT}
    found = [each for each in leaves(values[part], (part,)) if isinstance(each[1], int | float)]
    own_rows = {index for index, row in enumerate(rows) if project.timing.roots()[row.id].phase == phase}
    near = [each for each in found if phase in each[0] or (each[0][1] == "cues" and each[0][2] in own_rows)]
    path, value = chance.choice(near if near and chance.random() < 0.5 else found)
    if isinstance(value, bool):
        return {path: not value}
    return {path: chance.choice((value + 1, value + 40, value - 300, value * 2, value + 0.25))}
