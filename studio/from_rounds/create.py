"""Makes the new project's folder."""

import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from studio.base.errors import InputError
from studio.base.files import naming
from studio.base.plurals import counted
from studio.from_rounds.game import project_for, symbol_roles
from studio.from_rounds.placeholder_art import scenery, write_symbols
from studio.from_rounds.pool_files import PoolWriter
from studio.from_rounds.survey import Survey
from studio.play.round_file import bets_in_stages, open_round_file
from studio.project.asset_files import Source
from studio.project.assets import Asset
from studio.project.project import ROUNDS, Project
from studio.project.settings import Settings
from studio.project.storage import file_text
from studio.project.templates import copy_into_new_folder, refuse_used_folder, sample_home, template_project
from studio.rounds.stake.published import is_published, read_modes


class Made(NamedTuple):
    summary: str
    warning: str
    """Of the rounds that were left out, if any."""


def create_from_rounds(root: Path, rounds: Path, progress: Callable[[float], None] = lambda _: None) -> Made:
    """`progress` is told the part done, and may raise to cancel. A failure leaves nothing."""
    refuse_used_folder(root)
    with naming(rounds):
        if rounds.exists() and not (rounds.is_file() or rounds.is_dir()):
            raise InputError("is not an ordinary file or folder", rounds)
        modes: list[str | None] = [*read_modes(rounds)] if is_published(rounds) else [None]
    settings = _settings(root, bets_in_stages(rounds))
    survey = Survey(settings.big_win)
    with naming(root, "created"), TemporaryDirectory(prefix="winstage-") as scratch:
        folder = Path(scratch)
        pool = PoolWriter(folder / ROUNDS)
        for number, mode in enumerate(modes):
            file = open_round_file(rounds, settings, mode)
            pool.add(file, survey.read(file, partial(_tell, progress, number, len(modes))))
        if not survey.examples:
            raise survey.first_fault or InputError("holds no rounds", rounds)
        source = rounds.absolute().parent if is_published(rounds) and rounds.is_file() else rounds.absolute()
        project = project_for(survey, settings, f"The rounds in {_printable(source.name)}")
        project = _with_art(project, survey, folder)
        progress(1)
        copy_into_new_folder(
            [folder], root, {name: file_text(each) for name, each in project.files().items()}
        )
    left_out = f"Left out {counted(survey.broken, 'broken round')}. The first: {survey.first_fault}"
    return Made(_summary(project, survey, len(modes)), left_out if survey.broken else "")


def _tell(progress: Callable[[float], None], done: int, count: int, part: float) -> None:
    progress(0.95 * (done + part) / count)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _settings(root: Path, in_stages: bool) -> Settings:
    words = re.sub(r"[_-]", " ", _printable(root.resolve().name)).split()
    name = " ".join(word[0].upper() + word[1:] for word in words)[:80] or "Game"
    code = re.sub("[^A-Z0-9]", "", name.upper())[:16] or "GAME"
    update = {"template": "own_cards" if in_stages else "own", "name": name, "game_code": code}
    return template_project("cards" if in_stages else "slot").settings.model_copy(update=update)


def _with_art(project: Project, survey: Survey, folder: Path) -> Project:
    """Writes each asset's files. What would say which sample it came from is drawn afresh."""
    settings, assets = project.settings, dict(project.assets.assets)
    drawn = scenery(settings.name)
    (folder / "art").mkdir()
    for key, asset in assets.items():
        if key == "symbols":
            write_symbols(folder / asset.file, symbol_roles(survey))
            assets[key] = asset.model_copy(update={"frames": {name: name for name in sorted(survey.symbols)}})
        elif key in drawn and (key == "logo" or not settings.bets_in_stages):
            assets[key] = Asset(kind="picture", file=f"art/{key}.png")
            drawn[key]().save(folder / assets[key].file)
        else:
            home = sample_home(asset.file, settings.stock)
            for path in Source.of(home, asset).files():
                (copy := folder / path.relative_to(home)).parent.mkdir(exist_ok=True)
                shutil.copyfile(path, copy)
    return replace(project, assets=project.assets.model_copy(update={"assets": assets}))


def _summary(project: Project, survey: Survey, modes: int) -> str:
    found = []
    if shape := survey.shape:
        grid = f"{len(shape)}×{shape[0]}" if len({*shape}) == 1 else "-".join(map(str, shape))
        found += [f"{grid} reels", counted(len(survey.symbols), "symbol")]
    found += [module.title for module in project.modules.values()]
    found.append(counted(len(project.scenarios), "scenario"))
    return f"From {counted(survey.count, 'round')} in {counted(modes, 'mode')}: {', '.join(found)}."
