"""The machine: a display of its own, the real command line's cost, and what it all ran on."""

import os
import platform
import re
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import NamedTuple


@contextmanager
def display(width, height, *options):
    """Start Xvfb, and give the environment that leads to it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield {"DISPLAY": f":{int(server.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def winstage(*arguments, statuses=(0,)):
    """From the start of the real command to its exit."""
    began = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "ui", *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as child:
        said = child.stderr.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) in statuses and "Traceback" not in said, said
    return Cost(perf_counter() - began, usage.ru_maxrss / 1024)


def megabytes(pid, field):
    """`VmRSS` is a process's memory now, and `VmHWM` the most that it has had."""
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def hardware():
    listed = subprocess.run(["lscpu"], capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"})
    model = "".join(re.findall(r"Model name:\s*(\w.*)", listed.stdout)[:1])
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    versions = (f"{name} {import_module(name).__version__}" for name in ("PySide6", "numpy", "numba", "av"))
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    processor = f"{model} {platform.machine()}".strip()
    return (
        f"{len(os.sched_getaffinity(0))} cores of {processor}, {memory:.0f} GB, no GPU in use. "
        f"{system}, Python {platform.python_version()}, {', '.join(versions)}."
    )
