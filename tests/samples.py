"""The sample projects, and short ways to play them."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from studio.base.time import from_ms
from studio.flow.build import build_timeline
from studio.play.scripts import scripted_log
from studio.project.storage import load_project
from studio.project.templates import create_project
from studio.timeline.log import Skip, Switches, Take

_FOLDERS = TemporaryDirectory()


def sample_root(template="cards"):
    """Shared by every test, so never to be written to."""
    root = Path(_FOLDERS.name) / template
    if not root.exists():
        create_project(root, template)
    return root


@cache
def sample(template="cards"):
    return load_project(sample_root(template))


def _refuse(error):
    raise error


def take_of(project, scenario, skips_ms=(), delay_ms=0, orientation="landscape", seed=1, **switches):
    """`scenario` is a name in the project, or a `Scenario`."""
    scenario = project.scenarios[scenario] if isinstance(scenario, str) else scenario
    log = scripted_log(project, scenario, from_ms(delay_ms), _refuse)
    skips = (Skip(at=from_ms(ms)) for ms in skips_ms)
    return Take(log=(*log, *skips), switches=Switches(**switches), orientation=orientation, seed=seed)


def played(scenario="win", project=None, **options):
    project = project or sample()
    return build_timeline(project, take_of(project, scenario, **options))


def winstage(*arguments, status=0, **options):
    """Run the real command line."""
    command = [sys.executable, "-m", "ui", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def traces(*arguments):
    return [json.loads(line) for line in winstage("trace", *arguments).stdout.splitlines()]


def rule_path(key):
    """Where one of the slot's switches is, such as `cascade` or `big_win.enabled`."""
    first, *rest = key.split(".")
    if first == "big_win":
        return "settings", first, *rest
    if first == "anticipation":
        return "flow", "parts", "reels", first, *rest
    if first == "order":
        return "modules", "free_spins", "switches", "order", "value"
    return "modules", "free_spins" if first == "bonus" else first, "on"
