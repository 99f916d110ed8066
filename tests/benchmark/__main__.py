"""`python -m tests.benchmark` prints Winstage's times, beside baselines measured in the same run."""

import argparse
import compileall
import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from signal import SIGKILL
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmark.machine import display, hardware
from tests.benchmark.rows import GROWTH_HEAD, TARGETS_HEAD
from ui.cli.qt import require_qt

TARGETS = (
    "frames",
    "skeletons",
    "video",
    "response",
    "clips",
    "runtime",
    "live",
    "playing",
    "stalls",
    "launch",
    "first_launch",
    "books",
    "memory",
    "serving",
    "comparing",
    "auditing",
    "flashes",
)
GROWTH = ("formats", "slot", "emitters", "atlas", "traces", "references")
PATIENCE_S = 1200


def measure(part):
    """A part's rows. It has a process, a scratch folder and a home of its own."""
    began = perf_counter()
    with TemporaryDirectory() as folder, display(2560, 1440) as screen:
        environment = os.environ | screen | {"TMPDIR": folder}
        environment |= {f"XDG_{kind}_HOME": f"{folder}/{kind}" for kind in ("CACHE", "CONFIG")}
        command, printed = (
            [sys.executable, "-Xfaulthandler", "-m", __package__, "--inside", part],
            Path(folder, "rows"),
        )
        with printed.open("w") as output:
            child = subprocess.Popen(command, env=environment, stdout=output, start_new_session=True)
            try:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(PATIENCE_S)
            finally:
                status = child.poll()
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, SIGKILL)
        rows = [line for line in printed.read_text(encoding="utf-8").splitlines() if line.startswith("|")]
    print(f"{part}: {perf_counter() - began:.0f} s", file=sys.stderr)
    if status != 0:
        rows.append(f"| `{part}` **{'timed out' if status is None else 'failed'}**: see standard error |")
    return rows, status == 0


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("--only", action="append", choices=TARGETS + GROWTH, help="one part; repeatable")
    parser.add_argument("--inside", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        require_qt(need_window=True)
        with TemporaryDirectory() as folder:
            import_module(f"{__package__}.{options.inside}").measure(Path(folder))
        return 0
    for package in ("studio", "ui"):  # As installing them does.
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    failed = False
    for head, parts in ((TARGETS_HEAD, TARGETS), (GROWTH_HEAD, GROWTH)):
        if chosen := [part for part in parts if part in (options.only or parts)]:
            results = [measure(part) for part in chosen]
            print(head, *(row for rows, _ in results for row in rows), "", sep="\n", flush=True)
            failed |= not all(ok for _, ok in results)
    print(hardware())
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
