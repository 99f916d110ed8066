"""Draws scenarios with no display, for the check of flashing. Qt is loaded only if there is work for it."""

import os
from multiprocessing.connection import Connection
from operator import attrgetter

from studio.base.errors import InputError
from studio.base.time import SECOND
from studio.flashes.hazard import Hazard
from studio.flashes.scenarios import Look, Playing, hazards_seen
from studio.flashes.stretches import Advance
from studio.project.media import Media
from studio.project.project import Project
from ui.background.spawning import spawn
from ui.system_libraries import missing_libraries_advice

_HEAD_START = 15 * SECOND
"""How much play this process draws while another is starting."""
_WORTH_A_PROCESS = 40 * SECOND


def draw(
    project: Project, media: Media, looks: list[Look], advance: Advance = lambda _: None
) -> list[tuple[Playing, Hazard]]:
    _require_qt()
    from studio.flashes.viewer import Viewer
    from ui.drawing.offscreen import start_offscreen
    from ui.drawing.renderer import StageRenderer

    start_offscreen()
    return hazards_seen(project, Viewer(media, StageRenderer, "wcag", advance), looks)


def draw_on_two_cores(project: Project, media: Media, looks: list[Look]) -> list[tuple[Playing, Hazard]]:
    ours, theirs, lead = list[Look](), list[Look](), -_HEAD_START
    for look in sorted(looks, key=attrgetter("length"), reverse=True):
        (ours if lead <= 0 else theirs).append(look)
        lead += look.length if lead <= 0 else -look.length
    if sum(each.length for each in theirs) < _WORTH_A_PROCESS or os.cpu_count() == 1:
        return draw(project, media, looks)
    _require_qt()
    process, pipe = spawn(_draw_for)
    try:
        pipe.send((media.root, project, theirs))
        found, answer = draw(project, media, ours), pipe.recv()
    except (EOFError, ConnectionError) as error:
        raise InputError("a worker process stopped unexpectedly.") from error
    finally:
        process.terminate()
        process.join()
    if isinstance(answer, InputError):
        raise answer
    order = [look.playing for look in looks]
    return sorted(found + answer, key=lambda each: (order.index(each[0]), each[1].start))


def _draw_for(parent: Connection) -> None:
    root, project, looks = parent.recv()
    parent.send(draw(project, Media(root, project.assets.assets), looks))


def _require_qt() -> None:
    if advice := missing_libraries_advice(False):
        raise InputError(advice)
