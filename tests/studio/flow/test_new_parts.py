"""A new part is one file: among the product's own, or in a package that a studio installs."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

from studio.project.edits import edited
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.samples import sample_root, winstage

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/games.md").read_text("utf-8")
DIE = MANUAL.partition("```python\n")[2].partition("```")[0]
TAKE_IN = """
    import sys
    from pathlib import Path

    from studio.project.changes.parts import take_part
    from studio.project.edits import edited
    from studio.project.storage import load_project, save_project

    saved = load_project(root := Path(sys.argv[1]))
    project = edited(saved, take_part(saved, root, "die"))
    roll = {"phase": "roll", "steps": [{"do": "die.roll", "given": {"face": 5}}]}
    after = {"phase": "rolled", "details": {"face": "die.face"}, "steps": [{"wait": "show_ms"}]}
    row = {"id": "clack", "anchor": "roll.thrown", "action": "play_sound", "target": "tick"}
    changes = {
        ("flow", "routines", "after_result", "steps"): [roll, after],
        ("flow", "parts", "die", "size"): 99,
        ("timing", "cues", len(project.timing.cues)): row,
    }
    save_project(edited(project, changes), root, saved)
"""


def run(code, *arguments, **options):
    command = [sys.executable, "-c", textwrap.dedent(code), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def test_one_file_among_the_products_parts_is_offered_and_plays(tmp_path):
    shutil.copytree(ROOT / "studio", (copy := tmp_path / "product") / "studio")
    (copy / "studio/flow/parts/die.py").write_text(DIE)
    there = {"cwd": copy, "env": os.environ | {"PYTHONPATH": str(ROOT)}}
    offered = run("from studio.project.flow.parts.registry import every_part; print(*every_part())", **there)
    assert {"die", "reels", "cards"} <= {*offered.split()}
    create_project(root := tmp_path / "game", "slot")
    run(TAKE_IN, root, **there)
    done = winstage("trace", root, "--scenario", "line-win", **there)
    phases = {each["name"]: each for each in json.loads(done.stdout)["phases"]}
    assert phases["roll"]["end_ms"] - phases["roll"]["start_ms"] == 700
    assert (phases["rolled"]["face"], done.stderr) == (5, "")


def test_reading_a_project_imports_only_its_own_parts_and_nothing_that_plays_them():
    code = """
        import sys
        from pathlib import Path

        from studio.project.storage import load_project

        load_project(Path(sys.argv[1]))
        print(*sys.modules)
    """
    loaded = {*run(code, sample_root("slot"), cwd=ROOT).split()}
    assert "studio.flow.parts.reels" in loaded
    assert not loaded & {"studio.flow.parts.cards", "studio.flow.scene", "studio.timeline.director"}


def test_a_studios_own_part_plays_and_one_that_is_missing_or_broken_is_named(tmp_path):
    (package := tmp_path / "site").mkdir()
    (package / "die_part.py").write_text(DIE)
    (record := package / "die_part-1.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: die-part\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[winstage.parts]\ndie = die_part:PART\n")
    installed = os.environ | {"PYTHONPATH": os.pathsep.join([str(package), *sys.path])}
    create_project(root := tmp_path / "game", "slot")
    run(TAKE_IN, root, env=installed)

    def trace(**options):
        done = winstage("trace", root, "--scenario", "line-win", **options)
        return json.loads(done.stdout), done.stderr

    whole, said = trace(env=installed)
    phases = {each["name"]: each for each in whole["phases"]}
    assert (phases["roll"]["end_ms"] - phases["roll"]["start_ms"], phases["rolled"]["face"], said) == (
        700,
        5,
        "",
    )

    rest, said = trace()
    assert "step 1.1" in said and "the part 'die' is not installed" in said
    assert rest["final"] == whole["final"]
    project = edited(load_project(root), {("flow", "routines", "round", "about"): "Edited without the part."})
    assert (project.flow.parts["die"], project.timing.of("roll").durations) == (
        {"size": 99},
        {"roll_ms": 700},
    )

    (package / "die_part.py").write_text("import nowhere\n")
    assert "the part 'die' cannot be loaded: ModuleNotFoundError" in trace(env=installed)[1]
