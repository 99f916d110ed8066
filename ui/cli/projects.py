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
    return root, with_skeletons_as_they_are(root, stored.project)


def with_skeletons_as_they_are(root: Path, project: Project) -> Project:
    """For this command alone, where files have been saved over since the project was."""
    if not project.asset_keys("skeleton"):
        return project
    from studio.project.edits import edited
    from studio.project.intake.skeleton_facts import fresh_facts
    from studio.project.media import Media

    for _, _, key, _ in (changes := fresh_facts(project, Media(root, project.assets.assets))):
        typer.echo(
            f"winstage: {key} has changed; import it again, or save the project in the window", err=True
        )
    return edited(project, changes)


def print_unused_faults(root: Path, project: Project) -> None:
    """Name the assets that cannot be read, among those that nothing draws or plays."""
    from studio.project.media import Media

    used = project.used_assets()
    media = Media(root, {key: asset for key, asset in project.assets.assets.items() if key not in used})
    media.load_all()
    for error in media.problems.values():
        typer.echo(f"winstage: not used here, and left out: {error}", err=True)
