"""Saving a project's module, with all that it needs, for other projects to take in."""

import shutil
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.files import naming, write_text
from studio.project.changes.dependency_edits import copied_asset, on_stages_of, rows_lost
from studio.project.changes.modules import with_module
from studio.project.dependencies import KINDS, file_uses, row_uses, steps_of, tables_of, with_their_needs
from studio.project.edits import value_at
from studio.project.flow.parts.registry import CARDS
from studio.project.flow.steps import PhaseStep
from studio.project.module_library import MODULE_FILE, TABLES, Brings, ModuleFile
from studio.project.own_files import refuse_own
from studio.project.project import Project
from studio.project.storage import file_text
from studio.project.templates import template_project


def holds_a_module(folder: Path) -> bool:
    return (folder / MODULE_FILE).is_file()


def save_module(project: Project, root: Path, name: str, folder: Path) -> None:
    """Into a new folder, or over a module that was saved before. Nothing else there is deleted."""
    refuse_own(root, project, folder)
    with naming(folder, "written"):
        if folder.exists() and not holds_a_module(folder) and (folder.is_file() or any(folder.iterdir())):
            raise InputError("holds something else; a module needs a folder of its own", folder)
    module, rows = project.modules[name], rows_lost(project, with_module(project, name, None))
    tables = tables_of(on_stages_of(project, template_project("slot").settings))
    found: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
    for kind, key in with_their_needs(project, [*file_uses(module), *row_uses(rows)]):
        found[kind][key] = tables[kind][key]
    phases = {*module.phases, *(step.phase for step in steps_of(module) if isinstance(step, PhaseStep))}
    for table, keys in (("timing", phases), ("blocks", phases), ("popups", module.popups.keys())):
        found[table] = {key: each for key, each in value_at(project, TABLES[table]).items() if key in keys}
    if cards := project.flow.parts.get(CARDS):
        found["piles"] = {key: pile for key, pile in cards.piles.items() if key in found["layers"]}
    is_new = not folder.exists()
    try:
        with naming(folder, "written"):
            folder.mkdir(parents=True, exist_ok=True)
        found["assets"] = {key: copied_asset(asset, root, folder) for key, asset in found["assets"].items()}
        brings = Brings.model_validate(found | {"cues": rows})
        write_text(folder / MODULE_FILE, file_text(ModuleFile(**dict(module) | {"on": True}, brings=brings)))
    except InputError:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise
