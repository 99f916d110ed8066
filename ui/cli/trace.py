"""`winstage trace`."""

import json

import typer

from studio.base.errors import InputError
from ui.cli.options import PlayOptions, ProjectArgument, with_play_options


@with_play_options
def trace(folder: ProjectArgument, play: PlayOptions) -> None:
    """Print what is presented, as one JSON line for each round."""
    from studio.flow.build import build_timeline
    from studio.flow.trace import trace as traced
    from studio.timeline.log import Take
    from ui.cli.projects import open_project
    from ui.cli.takes import as_played, of_every_take, print_notices

    project, broken = as_played(*open_project(folder, [play.scenario]), play), 0

    def line_of(round_id: str, take: Take) -> tuple[str, list[str], str]:
        timeline = build_timeline(project, take)
        return round_id, timeline.notices, json.dumps(traced(timeline, round_id))

    for found in of_every_take(project, play, line_of):
        if isinstance(found, InputError):
            typer.echo(f"winstage: {found}", err=True)
            broken += 1
        else:
            round_id, notices, line = found
            print_notices(notices, round_id)
            typer.echo(line)
    if broken:
        raise InputError(f"{broken} of its rounds could not be read", play.rounds or "")
