"""The runtime's core in Node.js, and how its answers are held against the studio's."""

import json
import math
import shutil
import subprocess
from pathlib import Path

from studio.handoff.manifest import PackedArt, PackedSound
from studio.handoff.show.data import show_data, show_text
from tests.phaser import browser
from tests.runtime.nodes import nodes_data

RUNTIME = Path(__file__).parents[2] / "studio/handoff/runtime"
SOUND_MS = 60_000


def show_of(project, without=(), **options):
    """Its assets have no files, since the core reads none."""
    assets = {key: asset for key, asset in project.assets.assets.items() if key not in without}
    art = [
        PackedArt(key=key, loader="image", arguments=("none",), images=(), status=asset.status)
        for key, asset in assets.items()
        if asset.kind != "sound"
    ]
    sounds = [
        PackedSound(key=key, files=(), duration_ms=SOUND_MS, status=asset.status)
        for key, asset in assets.items()
        if asset.kind == "sound"
    ]
    return show_data(project, art, sounds, **options)


def run_in_node(folder, shows, script, inputs=(None,)):
    """`script` is a JavaScript function, called on each input. core.mjs has the globals that it can use.

    `shows` is a project, or the contents of each show by the name of its file.
    """
    node = browser.require_node("phaser")
    shutil.copytree(RUNTIME, folder / "runtime", dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    if not (folder / "node_modules").exists():
        (folder / "node_modules").symlink_to(browser.HERE / "node_modules")
    for name, show in (shows if isinstance(shows, dict) else {"show.json": show_of(shows)}).items():
        (folder / name).write_text(show_text(show))
    job = json.dumps({"folder": str(folder), "calls": [(script, each) for each in inputs]})
    command = [node, Path(__file__).with_suffix(".mjs")]
    done = subprocess.run(command, input=job, capture_output=True, encoding="utf-8", timeout=200)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def uneven_steps(chance, ms):
    """They add up to `ms`, give or take the last bits."""
    shares = [chance.random() ** 4 + 1e-6 for _ in range(chance.randint(1, 6))]
    return [ms * each / sum(shares) for each in shares]


def expected_nodes(nodes, project):
    """The runtime reads an emitter's keys only as far as it has got."""
    found = nodes_data(nodes, project)
    for content in (node["content"] for node in found if node["content"]["kind"] == "particles"):
        content["changes"] = [each for each in content["changes"] if each["step"] <= content["step"]]
    return found


def differences(expected, found, place=""):
    """What is found may have more fields. Numbers may differ in their last bits, as two `sin` do."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            yield from differences(value, found.get(key), f"{place}.{key}")
    elif isinstance(expected, list | tuple) and isinstance(found, list) and len(expected) == len(found):
        for number, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(*pair, f"{place}[{number}]")
    elif isinstance(expected, int | float) and isinstance(found, int | float):
        if not math.isclose(expected, found, rel_tol=1e-11, abs_tol=1e-7):
            yield f"{place}: {found} should be {expected}"
    elif expected != found:
        yield f"{place}: {found!r:.300} should be {expected!r:.300}"
