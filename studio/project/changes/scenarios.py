"""Keeping, renaming and deleting scenarios, as changes for `edited`."""

from studio.base.errors import InputError
from studio.project.edits import ABSENT, Changes
from studio.project.project import Project
from studio.project.scenario import MOST_FORMER_NAMES, Scenario


def keep_scenario(project: Project, name: str, scenario: Scenario) -> Changes:
    """If it replaces one, the references of that one follow it."""
    formerly = project.scenarios[name].formerly if name in project.scenarios else ()
    return {("scenarios", name): scenario.model_copy(update={"formerly": formerly})}


def rename_scenario(project: Project, name: str, new_name: str) -> Changes:
    if new_name == name:
        return {}
    if new_name in project.scenarios:
        raise InputError(f"there is a scenario {new_name!r} already")
    scenario = project.scenarios[name]
    formerly = [each for each in (*scenario.formerly, name) if each != new_name][-MOST_FORMER_NAMES:]
    renamed = scenario.model_copy(update={"formerly": tuple(formerly)})
    # An old name leads to the scenario that had it last.
    others: Changes = {
        ("scenarios", key, "formerly"): [old for old in each.formerly if old != name]
        for key, each in project.scenarios.items()
        if key != name and name in each.formerly
    }
    return {("scenarios", name): ABSENT, ("scenarios", new_name): renamed, **others}


def delete_scenario(name: str) -> Changes:
    return {("scenarios", name): ABSENT}
