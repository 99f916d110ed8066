"""The files that make a pack a package for npm: the show, the runtime, its types, examples and README."""

import json
from importlib.resources import files
from pathlib import Path

from studio.base.files import read_json
from studio.documents.templates import render
from studio.handoff.manifest import DRAFT_NOTICE
from studio.handoff.pack_files import copy_file, write_file
from studio.handoff.show.data import SHOW, face_files, show_text
from studio.handoff.show.skeletons import example_plugins
from studio.handoff.show.typings import typings
from studio.handoff.show.values import Data
from studio.project.project import Project

RUNTIME = "runtime"
EXAMPLES = "examples"
_ENGINES = {"phaser": "^3.90.0 || ^4.0.0", "pixi.js": "^8.0.0"}


def package_name(project: Project) -> str:
    return f"{project.settings.game_code.lower()}-show"


def write_package(made: Path, project: Project, show: Data) -> None:
    write_file(made / SHOW, show_text(show))
    readme = render("README.md.jinja", "studio.handoff", draft_notice=DRAFT_NOTICE * show["draft"])
    write_file(made / "README.md", readme)
    for name, source in face_files(show).items():
        copy_file(source, made / name)
    modules = (
        each for each in (files("studio.handoff") / RUNTIME).iterdir() if each.name.endswith((".js", ".ts"))
    )
    for name, text in ({each.name: each.read_text("utf-8") for each in modules} | typings(show)).items():
        write_file(made / RUNTIME / name, text)
    for each in (files("studio.handoff") / EXAMPLES).iterdir():
        if each.name.endswith((".js", ".json", ".html", ".css")):
            write_file(made / EXAMPLES / each.name, each.read_text("utf-8"))
    if skeletons := show.get("skeletons"):
        _add_spine(made / EXAMPLES, [each["version"] for each in skeletons.values()])
    entries = {
        f"./{name}": {"types": f"./{RUNTIME}/{name}.d.ts", "default": f"./{RUNTIME}/{name}.js"}
        for name in ("phaser", "pixi", "live")
    }
    package = {
        "name": package_name(project),
        "version": "0.0.0-draft" if show["draft"] else "1.0.0",
        "description": f"{'DRAFT: ' * show['draft']}The clips and cues of {show['game']}, and their runtime.",
        "private": True,
        "type": "module",
        "sideEffects": False,
        "exports": entries | {"./*": "./*"},
        "files": [SHOW, RUNTIME, "art", "fonts", "sounds", "presets", "skeletons"],
        "peerDependencies": _ENGINES,
        "peerDependenciesMeta": {name: {"optional": True} for name in _ENGINES},
    }
    write_file(made / "package.json", json.dumps(package, indent=2) + "\n")


def _add_spine(examples: Path, versions: list[str]) -> None:
    """Each plug-in asks for its own Phaser, which here goes by another name."""
    package = read_json(examples / "package.json") | {"optionalDependencies": example_plugins(versions)}
    write_file(examples / "package.json", json.dumps(package, indent=2) + "\n")
    write_file(examples / ".npmrc", "legacy-peer-deps=true\n")
