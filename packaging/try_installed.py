"""Puts an installed Winstage through its main jobs, in an empty folder. Uses the standard library alone.

python3 packaging/try_installed.py dist/Winstage/winstage     the self-contained app
python3 packaging/try_installed.py ENVIRONMENT/bin/winstage   one that pip installed

Given the spine-core.js of Spine 4.2 as well, it tries a skeleton.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

SCENARIOS = {"cards": ("win", "win"), "slot": ("big-win", "big_win"), "wheel": ("big-win", "big_win")}
SKELETON = {
    "skeleton": {"spine": "4.2.0"},
    "bones": [{"name": "root"}],
    "slots": [{"name": "coin", "bone": "root", "attachment": "coin"}],
    "skins": [{"name": "default", "attachments": {"coin": {"coin": {"width": 600, "height": 600}}}}],
    "animations": {"turn": {"bones": {"root": {"rotate": [{}, {"time": 1, "value": 170}]}}}},
}
PATIENCE_S = 600
LEAST_VIDEO_BYTES = 20_000


class Trial:
    def __init__(self, program: Path, folder: Path) -> None:
        self._program, self._folder = program, folder

    def command_line(self, template: str) -> None:
        game, (scenario, phase) = f"my {template} é", SCENARIOS[template]
        play = (game, "--scenario", "金")
        self._winstage("new", game, "--template", template)
        scenarios = self._folder / game / "scenarios"
        shutil.copy(scenarios / f"{scenario}.json", scenarios / "金.json")
        traced = json.loads(self._winstage("trace", *play))
        require(traced["final"]["win"] > 0 and traced["emitters"], "the trace has a win, with coins")
        small = ("--phase", phase, "--fps", "10", "--size", "640x360")
        self._winstage("capture", *play, *small, "-o", f"{template}.mp4")
        self._require_video(f"{template}.mp4")
        self._winstage("doc", game, "-o", f"{template}.html")
        require(phase in self._text(f"{template}.html"), f"the flow document names {phase}")
        self._winstage("check", game)
        self._winstage("flashes", f"{template}.mp4")
        audited = self._winstage("audit", game, "--rounds", str(scenarios / "金.json"), "--json")
        require(json.loads(audited)["rounds"] == 1, "the audit plays the round")

        preset, module = traced["emitters"][0]["name"], f"{template}.ts"
        self._winstage("preset", "export", game, preset, "-o", module)
        self._winstage("preset", "import", game, module, "--name", "again")

        reference = self._winstage("ref", "add", *play, *small).split()[-1]
        self._winstage("ref", "approve", game, reference, "--by", "Trial")
        self._winstage("ref", "compare", game, reference, f"{template}.mp4")
        self._winstage("export", game, "-o", f"{template} pack")
        require(reference in self._text(f"{template} pack/index.html"), "the pack shows the reference")

    def clip(self) -> None:
        self._winstage("new", "animated")
        alone = ("animated", "--clip", "win", "--fps", "10", "--size", "640x360")
        self._winstage("capture", *alone, "-o", "clip.mp4")
        self._require_video("clip.mp4")
        reference = self._winstage("ref", "add", *alone).split()[-1]
        self._winstage("ref", "approve", "animated", reference, "--by", "Trial")
        self._winstage("export", "animated", "-o", "clip pack")
        show = next((self._folder / "clip pack").rglob("show.json"))
        require("win" in json.loads(show.read_text("utf-8"))["clips"], "the pack has the approved clip")
        require(any((self._folder / "clip pack").rglob("phaser.js")), "the pack has the runtime")

    def skeleton(self, runtime: Path) -> None:
        self._winstage("new", "rigged")
        shutil.copy(self._folder / "rigged/art/coins.png", self._folder)
        (self._folder / "coin.atlas").write_text("coins.png\nsize:640,64\ncoin\nbounds:0,0,64,64\n", "utf-8")
        (self._folder / "coin.json").write_text(json.dumps(SKELETON), "utf-8")
        self._winstage("asset", "import", "rigged", "coin.json", "--spine-runtime", str(runtime))
        self._winstage("capture", "rigged", "--asset", "coin", "--animation", "turn", "-o", "coin.mp4")
        self._require_video("coin.mp4")

    def window(self) -> None:
        require(self._winstage("--version").startswith("winstage "), "it knows its version")
        python = shutil.which("python", path=self._program.parent)
        program = [python, Path(__file__).resolve().with_name("app.py")] if python else [self._program]
        self._run([*program, "--self-test", "window.mp4"])
        self._require_video("window.mp4")

    def _winstage(self, *arguments: str) -> str:
        return self._run([self._program, *arguments])

    def _run(self, command: list[str | Path]) -> str:
        print(ascii([str(each) for each in command[1:]]), flush=True)
        done = subprocess.run(
            command, cwd=self._folder, stdout=subprocess.PIPE, encoding="utf-8", timeout=PATIENCE_S
        )
        require(done.returncode == 0, f"it succeeds, but its status is {done.returncode}\n{done.stdout}")
        return done.stdout

    def _text(self, name: str) -> str:
        return (self._folder / name).read_text("utf-8")

    def _require_video(self, name: str) -> None:
        video = (self._folder / name).read_bytes()
        whole = b"avc1" in video and b"mp4a" in video and len(video) > LEAST_VIDEO_BYTES
        require(whole, f"{name} has pictures and sound")


def require(holds: object, expectation: str) -> None:
    if not holds:
        sys.exit(f"Failed. Expected: {expectation}")


def main(program: Path, spine_runtime: Path | None = None) -> None:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["LC_ALL"] = "C"  # As on a build server, where the names below are hardest to read.
    with TemporaryDirectory(prefix="winstage-trial-") as folder:
        trial = Trial(program.absolute(), Path(folder))
        for template in SCENARIOS:
            trial.command_line(template)
        trial.clip()
        if spine_runtime:
            os.environ["XDG_CONFIG_HOME"] = folder  # The runtime is remembered there.
            trial.skeleton(spine_runtime.absolute())
        trial.window()
    print(f"{program} works.")


if __name__ == "__main__":
    require(len(sys.argv) in (2, 3), f"one or two arguments.\n\n{__doc__}")
    main(*map(Path, sys.argv[1:]))
