"""Short ways to make visual references."""

from studio.base.time import from_ms
from studio.project.edits import edited
from studio.project.storage import load_project
from studio.project.templates import create_project
from studio.references.capturing import commit, plan_capture
from studio.references.record import Recipe
from studio.references.replay import Replay, Span
from studio.references.staleness import Judge
from tests.samples import take_of

GRAVITY = ("presets", "coin_spill", "config", "gravityY")


def new_project(root, template="cards"):
    create_project(root, template)
    return root, load_project(root)


def recipe_of(project, phase="win", scenario="win", first_ms=0, last_ms=None, play=None, **options):
    replay = Replay.of(project, take_of(project, scenario, **play or {}), scenario)
    span = Span.of_phase(phase, from_ms(first_ms), last_ms and from_ms(last_ms))
    return Recipe(replay=replay, span=span, **{"fps": 10, "size": (320, 180)} | options)


def recorded(root, project, recipe=None, content=b"frames", **options):
    """A candidate whose file is not rendered, for tests that never look inside it."""
    plan = plan_capture(root, project, recipe or recipe_of(project, last_ms=300), **options)
    plan.job.output.write_bytes(content)
    return commit(plan)


def render(job):
    from ui.drawing.offscreen import capture_offscreen

    capture_offscreen(job, lambda _done: None)


def captured(root, project, recipe, **options):
    """A real one. It needs the `qapp` fixture."""
    plan = plan_capture(root, project, recipe, **options)
    render(plan.job)
    return commit(plan)


def judge_after(root, project, changes):
    return Judge(root, edited(project, changes))
