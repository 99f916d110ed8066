"""Runs a Spine runtime in V8, which has no files and no network. Importing this loads V8."""

import atexit
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.resources import files
from threading import RLock
from typing import Any

from py_mini_racer import JSEvalException, JSOOMException, JSTimeoutException, MiniRacer

MOST_SECONDS = 10
MOST_BYTES = 512 * 2**20

_running: set["Sandbox"] = set()
"""Held here and not by `atexit`, which a fork clears from Python 3.13: a fork hangs if it frees a V8."""


@atexit.register
def _close_all() -> None:
    for sandbox in list(_running):
        sandbox.close()


class ScriptError(Exception):
    """Its message completes a sentence about the skeleton or the runtime."""


class Sandbox:
    """Any thread may call it. One that has passed a limit starts afresh, and `generation` then grows."""

    def __init__(self, runtime: str) -> None:
        self.generation, self.lock = 0, RLock()
        self._runtime = runtime
        self._engine: MiniRacer | None = None

    def call(self, function: str, *arguments: object) -> Any:
        with self.lock:
            if self._engine is None:
                # On a thread with no event loop: it would otherwise need the window's in order to answer.
                with ThreadPoolExecutor(1) as pool:
                    self._engine = pool.submit(MiniRacer).result()
                _running.add(self)
                self._engine.set_hard_memory_limit(MOST_BYTES)
                try:
                    self._run(f"{self._runtime}\n;0")
                    self._run(_own_script())
                except ScriptError:
                    self.close()
                    raise
            return self._run(f"winstage.{function}(...{json.dumps(arguments)})")

    def close(self) -> None:
        with self.lock:
            engine, self._engine = self._engine, None
            self.generation += 1
            if engine:
                engine.close()
                _running.remove(self)

    def _run(self, code: str) -> Any:
        assert self._engine
        try:
            return self._engine.eval(code, timeout_sec=MOST_SECONDS)
        except JSTimeoutException:
            with suppress(JSEvalException):  # V8 must have answered for the stopped call before it is closed.
                self._engine.eval("0", timeout_sec=MOST_SECONDS)
            self.close()
            raise ScriptError(f"it did not finish within {MOST_SECONDS} seconds") from None
        except JSOOMException:
            self.close()
            raise ScriptError(f"it needs more than {MOST_BYTES // 2**20} MB") from None
        except JSEvalException as error:
            first = str(error).partition("\n")[0]
            raise ScriptError(first.partition("Error: ")[2][:300] or first[:300]) from None


@cache
def _own_script() -> str:
    """The game's runtime poses with the same module."""
    posing = (files("studio") / "handoff/runtime/spine-pose.js").read_text("utf-8")
    meshing = (files("studio.skeletons") / "meshing.js").read_text("utf-8")
    body = posing.replace("\nexport ", "\n") + meshing.replace("\nimport ", "\n// ").replace(
        "\nexport ", "\n"
    )
    return f"var winstage = (() => {{ {body}\nreturn {{ version, load, describe, pose }}; }})(); 0"
