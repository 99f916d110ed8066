"""The pack as npm and TypeScript take it."""

import json
import shutil
import subprocess

from studio.handoff.pack import export_pack
from studio.handoff.show.package import write_package
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.clip_making import BOX, with_clip
from tests.handing_off import approved
from tests.packs import read
from tests.phaser import browser
from tests.referencing import recipe_of
from tests.runtime.core import show_of

GOOD = """
import { createShow, type Show } from 'CODE-show/phaser';
import { createShow as forPixi } from 'CODE-show/pixi';
import { connect } from 'CODE-show/live';
import { Container } from 'pixi.js';
declare const scene: import('phaser').Scene;
const show: Show = await createShow(scene, 'show.json', { places: { balance: { x: 1, y: 2 } } });
connect(await forPixi(new Container(), 'show.json', { objects: { symbols: new Container() } }), '');
const run = show.play('big_win', { amount: 5500, bet: 100 }, { seed: 48, lengths: { hold: 9 } });
await run.on('reached_super', () => {}).done;
show.play('größe-2', { 'to-é': 'balance' }).on('é-1', ({ mark }) => mark.length);
show.play('fx');
show.signal('reel_stop.reel_land', { place: [1, 2] });
show.symbol('H1', 'win', { multiplier: 4 }).stop();
"""
WRONG = [
    "show.play('bigwin');",
    "show.play('big_win');",
    "show.play('big_win', { amount: 5500 });",
    "show.play('big_win', { amount: '55', bet: 1 });",
    "show.play('big_win', { amount: 1, bet: 1 }).on('reached_moon', () => {});",
    "show.play('big_win', { amount: 1, bet: 1 }, { lengths: { middle: 1 } });",
    "show.play('größe-2', { 'to-é': 'moon' });",
    "show.signal('reel_stop.land');",
    "show.symbol('H1', 'dance');",
    "forPixi(scene, 'show.json');",
]
PROSE = '*/ export type Layer = 1; /* "quoted"\n@ts-nocheck \u2028 `${x}`'


def test_npm_installs_it_and_typescript_knows_the_games_names(tmp_path):
    node = browser.require_node("typescript", "phaser", "pixi.js")
    parameters = {"to-é": {"type": "place", "sample": "win", "about": PROSE}}
    clip = {"about": PROSE, "parameters": parameters, "marks": {"é-1": 5}, "layers": {"box": BOX}}
    project, game = with_clip({}, project=with_clip(clip, "slot", "größe-2")), tmp_path / "game"
    write_package(game / "pack", project, show_of(project))
    (game / "package.json").write_text('{"type": "module", "private": true}')
    install = [shutil.which("npm"), "install", "./pack", "--offline", "--no-audit", "--install-links"]
    subprocess.run(install, cwd=game, check=True, capture_output=True)
    (tmp_path / "node_modules").symlink_to(browser.HERE / "node_modules")

    name = f"{project.settings.game_code.lower()}-show"
    script = f"""import {{ createShow }} from '{name}/phaser';
      console.log(typeof createShow, import.meta.resolve('{name}/show.json'));"""
    ran = subprocess.run(
        [node, "--input-type=module", "-e", script], cwd=game, capture_output=True, text=True
    )
    assert ran.stdout.split() == ["function", (game / "node_modules" / name / "show.json").as_uri()], (
        ran.stderr
    )
    assert read(game / "node_modules" / name, "show.json")["clips"]["größe-2"]["about"] == PROSE

    good = GOOD.replace("CODE-show", name)
    (game / "game.ts").write_text(good + "\n".join(WRONG), "utf-8")
    options = {
        "strict": True,
        "noEmit": True,
        "target": "es2022",
        "module": "nodenext",
        "types": [],
        "skipLibCheck": True,
    }
    (game / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "files": ["game.ts"]}))
    tsc = [node, browser.HERE / "node_modules/typescript/bin/tsc"]
    said = subprocess.run(tsc, cwd=game, capture_output=True, encoding="utf-8").stdout
    places = {line.partition(",")[0] for line in said.splitlines() if not line.startswith(" ")}
    first = good.count("\n") + 1
    assert places == {f"game.ts({first + number}" for number in range(len(WRONG))}, said


def test_an_approved_pack_plays_what_was_seen_and_lists_what_it_lacks(tmp_path):
    create_project(root := tmp_path / "game", "cards")
    project = load_project(root)
    approved(root, project, recipe_of(project, last_ms=1500))
    manifest = export_pack(root, project, pack := tmp_path / "pack").manifest
    show, listed = read(pack, "show.json"), [each.what for each in manifest.left_out]
    assert not show["draft"]
    assert "win" in show["clips"]
    assert "picture logo" in show["leftOut"]["splash"]
    assert "clip splash" in listed
    named = [file for each in show["art"].values() for file in (*each["images"], each["arguments"][0])]
    named += [file for each in show["sounds"].values() for file in each["files"]]
    assert {*named, "package.json", "runtime/show.js", "fonts/built.in/LICENSE"} <= manifest.files.keys()
