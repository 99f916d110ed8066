"""What commands do for skeletons: importing them, and showing one alone."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from studio.base.errors import InputError
from studio.pairing.name_matching import proposed
from studio.pairing.stills import with_new_stills
from studio.pairing.symbol_clips import paired
from studio.project.asset_files import Source
from studio.project.assets import Asset
from studio.project.clips.clip import Clip
from studio.project.edits import ValuePath, edited
from studio.project.intake.asset_changes import asset_path
from studio.project.intake.asset_keys import keyed
from studio.project.intake.importing import import_asset
from studio.project.names import unused_name, usable_name
from studio.project.project import Project
from studio.project.settings import Size
from studio.project.storage import save_project
from studio.skeletons.files import read_skeleton
from studio.skeletons.rig import Rig
from studio.skeletons.runtimes import LICENCE, adopt

_STILL_MS = 1000


def import_skeletons(
    root: Path, before: Project, sources: Sequence[Source], key: str | None, runtime: Path | None, pair: bool
) -> None:
    if key and sources[1:]:
        raise InputError(f"holds {len(sources)} skeletons, so --key does not apply", sources[0].path.parent)
    if runtime:
        versions = {read_skeleton(each.path)[1] for each in sources}
        adopt(runtime.absolute(), root, versions.pop() if len(versions) == 1 else None)
    named = {usable_name(key): sources[0]} if key else keyed(before, sources)
    facts, trial = {}, dict[ValuePath, object]()
    for name, source in named.items():
        if (old := before.assets.assets.get(name)) and old.kind != "skeleton":
            raise InputError(f"is a skeleton, and {name} is a {old.kind}", source.path)
        rig = source.read()
        assert isinstance(rig, Rig)
        facts[name] = rig.facts
        trial[asset_path(name)] = Asset(kind="skeleton", file="trial", atlas="trial", facts=rig.facts)
    tried = edited(before, trial)  # So that nothing is copied for an edit that would be refused.
    pairings = [each for each in proposed(tried, facts) if each.symbol] if pair else []
    assets = {asset_path(name): import_asset(root, source, facts[name]) for name, source in named.items()}
    changes = with_new_stills(before, root, {**assets, **paired(tried, pairings)}, named)
    save_project(after := edited(before, changes), root, before)
    for name in named:
        typer.echo(after.assets.assets[name].file)
    for each in pairings:
        symbol = each.symbol + f" ×{each.multiplier}" * bool(each.multiplier)
        doubt = " (a guess)" * each.is_guess
        typer.echo(
            f"notice: {symbol} plays {each.animation} of {each.key} for {each.state}{doubt}.", err=True
        )
    typer.echo(f"notice: {LICENCE}", err=True)


def showing_alone(
    project: Project, key: str, animation: str | None, size: tuple[int, int] | None
) -> tuple[Project, str]:
    """With a stage of that size, and the name of a new clip that plays the animation once."""
    keys = project.asset_keys("skeleton")
    if key not in keys or (facts := project.assets.assets[key].facts) is None:
        raise InputError(f"is not a skeleton; the project has {', '.join(keys) or 'none'}", f"--asset {key}")
    if not (name := facts.animation_named(animation or "")):
        raise InputError(f"choose one of its animations with --animation: {', '.join(facts.animations)}", key)
    clip = {
        "sections": [{"name": "main", "ms": facts.animations[name].ms or _STILL_MS}],
        "layers": {"skeleton": {"skeleton": {"asset": key, "plays": [{"animation": name}]}}},
    }
    settings, own = project.settings, unused_name(key, project.clips)
    if size:
        stage = Size.model_construct(width=size[0], height=size[1])
        settings = settings.model_copy(update={"landscape": stage, "portrait": stage})
    return replace(project, settings=settings, clips={**project.clips, own: Clip.model_validate(clip)}), own
