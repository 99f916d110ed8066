"""Opening a project for a command that does not need every one of its files."""

from collections.abc import Iterable
from pathlib import Path

import typer

from studio.project.project import Project, file_of, part_of
from studio.project.storage import open_stored, project_root


def open_project(
    folder: Path, scenarios: Iterable[str | None] = (), presets: Iterable[str] = ()
) -> tuple[Path, Project]:
    """A broken file is an error if it is played or named here (`*` names all), and otherwise a notice."""
    stored = open_stored(root := project_root(folder))
    if stored.broken:
        needed = {file_of("presets", name) for name in presets} | stored.project.files().keys()
        needed |= {file_of("scenarios", name) for name in scenarios if name}
        for file, error in stored.broken.items():
            if needed & {file, file_of(part_of(file)[0], "*")}:
                raise error
        for error in stored.broken.values():
            typer.echo(f"winstage: not used here, and left out: {error}", err=True)
    return root, stored.project


def print_unused_faults(root: Path, project: Project) -> None:
    """Name the assets that cannot be read, among those that nothing draws or plays."""
    from studio.project.media import Media

    used = project.used_assets()
    media = Media(root, {key: asset for key, asset in project.assets.assets.items() if key not in used})
    media.load_all()
    for error in media.problems.values():
        typer.echo(f"winstage: not used here, and left out: {error}", err=True)
