"""Taking a module into a project, moving it and dropping it, as changes for `edited`."""

from dataclasses import replace
from pathlib import Path

from studio.base.errors import InputError
from studio.base.model import validate
from studio.project.changes.cue_edits import with_rows
from studio.project.changes.dependency_edits import brought, left_behind, rows_lost
from studio.project.changes.parts import PILES, sample_with, take_part
from studio.project.dependencies import file_uses, parts_used, row_uses, steps_of, tables_of
from studio.project.edits import ABSENT, Changes, Edits, edited, value_at
from studio.project.flow.files import Module
from studio.project.flow.parts.registry import CARDS, GAME, REELS, find_part
from studio.project.flow.steps import CallStep
from studio.project.module_library import MODULE_FILE, TABLES, LibraryModule, shipped_folder
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.templates import sample_home
from studio.project.timing import CueRow, Timing

ORDER = ("flow", "modules")


def why_not(project: Project, entry: LibraryModule) -> str:
    """Why the project cannot take it in. Empty if it can."""
    module, routines = entry.module, project.outline.all_routines
    if entry.name.casefold() in map(str.casefold, project.modules):
        return f"the project has a module called {entry.name} already"
    if lacking := [name for name in parts_used(module) if not find_part(name)]:
        return f"{entry.title} needs the part {lacking[0]!r}, which is not installed"
    called = dict.fromkeys(step.call for step in steps_of(module) if isinstance(step, CallStep))
    if lacking := [name for name in called if name not in module.routines and name not in routines]:
        return f"{entry.title} calls routines that this flow does not have: {', '.join(lacking)}"
    hooks = [name for name in module.routines if name not in called]
    if hooks and not (module.events or module.scene or routines.keys() & hooks):
        return f"{entry.title} would never play, as this flow has none of its routines: {', '.join(hooks)}"
    return ""


def take_module(project: Project, root: Path, entry: LibraryModule) -> Changes:
    """It runs last. Whatever the project has of the same name stays, and serves the module."""
    if cause := why_not(project, entry):
        raise InputError(cause)
    brings, changes = entry.brings, Edits()
    for part in (each for each in parts_used(entry.module) if each != GAME):
        changes |= (needs := take_part(project, root, part))
        project = edited(project, needs)
    stock, after = _stock(entry), with_module(project, entry.name, entry.module)
    rows = _fitting_rows(replace(after, clips={**stock.clips, **project.clips}), entry)
    uses = [*file_uses(entry.module), *row_uses(rows)]
    uses += (
        (kind, name) for kind in ("clips", "layers", "assets", "presets") for name in getattr(brings, kind)
    )

    def home_of(key: str) -> Path:
        file = stock.assets.assets[key].file
        is_own = entry.folder.parent != shipped_folder() or (entry.folder / file).exists()
        return entry.folder if key in brings.assets and is_own else sample_home(file, stock.settings.stock)

    changes |= brought(project, root, stock, uses, home_of)
    words = after.vocabulary
    for table, known in (("timing", words.phases), ("blocks", words.phases), ("popups", words.popups)):
        for name, content in getattr(brings, table).items():
            if name in known and value_at(project, path := (*TABLES[table], name)) is ABSENT:
                changes[path] = content
    if CARDS in project.flow.parts:
        own = project.flow.parts[CARDS].piles
        changes |= {(*PILES, name): pile for name, pile in brings.piles.items() if name not in own}
    if rows:
        changes |= with_rows([*project.timing.cues, *rows])
    return changes | {("modules", entry.name): entry.module, ORDER: after.flow.modules}


def kept_in_its_place(project: Project, entry: LibraryModule) -> list[str]:
    """The clips of the project that would serve the module, and are not as its own are."""
    return [name for name, clip in entry.brings.clips.items() if project.clips.get(name, clip) != clip]


def drop_module(project: Project, name: str) -> Changes:
    """With its rows and blocks, and the clips, layers, presets, assets and captions that only it used."""
    after = with_module(project, name, None)
    changes = left_behind(project, after, file_uses(project.modules[name]))
    return changes | {("modules", name): ABSENT, ORDER: after.flow.modules}


def move_module(project: Project, name: str, position: int) -> Changes:
    names = [each for each in project.flow.modules if each != name]
    names.insert(max(position, 0), name)
    return {ORDER: names}


def with_module(project: Project, name: str, module: Module | None) -> Project:
    """Only its flow follows, so it is not whole."""
    modules = {key: each for key, each in {**project.modules, name: module}.items() if each}
    order = tuple(each for each in dict.fromkeys((*project.flow.modules, name)) if each in modules)
    return replace(project, modules=modules, flow=project.flow.model_copy(update={"modules": order}))


def _stock(entry: LibraryModule) -> Project:
    """What it brings, over the slot sample, whose popups and sounds a module may count on."""
    sample, brings = sample_with(REELS), entry.brings
    assert sample
    tables = {kind: {**table, **getattr(brings, kind)} for kind, table in tables_of(sample).items()}
    return replace(
        sample,
        clips=tables["clips"],
        presets=tables["presets"],
        layout=sample.layout.model_copy(update={"layers": tables["layers"]}),
        assets=sample.assets.model_copy(update={"assets": tables["assets"]}),
        captions=sample.captions.model_copy(update={"words": tables["captions"]}),
    )


def _fitting_rows(after: Project, entry: LibraryModule) -> list[CueRow]:
    """Its rows whose moments the flow has, under ids that are free, and without tiers that the game lacks."""
    timing = validate(Timing, {"phases": {}, "cues": entry.brings.cues}, entry.folder / MODULE_FILE, "brings")
    lost, own = rows_lost(replace(after, timing=timing), after), after.timing.cues
    roots, tiers = timing.roots(), {*after.condition_tiers}
    rows = [
        row
        for row in timing.cues
        if row not in lost
        and row not in own
        and all(not each.tiers or tiers & {*each.tiers} for each in roots[row.id].conditions)
    ]
    ids: dict[str, str] = {}
    for row in rows:
        ids[row.id] = unused_name(row.id, [*(each.id for each in own), *ids.values()])
    return [
        row.model_copy(
            update={
                "id": ids[row.id],
                "anchor": row.following(ids[row.follows]) if row.follows in ids else row.anchor,
                "when": row.when.model_copy(update={"tiers": tuple(t for t in row.when.tiers if t in tiers)}),
            }
        )
        for row in rows
    ]
