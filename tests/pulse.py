"""A real PulseAudio server with a null sink, whose sound can be recorded.

Qt connects to one server for the life of a process, so play in a subprocess:

    from tests.pulse import onsets_ms, pulse  # noqa: F401

    def test_it(pulse):  # noqa: F811
        with pulse.recording() as heard:
            subprocess.run([sys.executable, ...], env=pulse.env, check=True)
        onsets_ms(heard.samples)
"""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

RATE = 48_000


def wait_until(condition, what):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


class Pulse:
    def __init__(self, folder):
        self.folder = folder
        self.socket = folder / "socket"
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{self.socket}",
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "PULSE_COOKIE": str(folder / "cookie"),
            "XDG_RUNTIME_DIR": str(folder),
        }

    def pactl(self, *arguments):
        done = subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True, check=True)
        return done.stdout.strip()

    def add_sink(self, name):
        """Plug in a device, and return the module number that unplugs it."""
        # Without rewinds, what has been recorded is never taken back and played again.
        options = f"sink_name={name}", f"rate={RATE}", "format=float32le", "norewinds=1"
        return self.pactl("load-module", "module-null-sink", *options)

    @contextmanager
    def recording(self, sink="null"):
        """Yields an object whose `samples`, float32 `[n, 2]` at 48 kHz, are there once the block ends."""
        heard = SimpleNamespace(samples=None)
        path = self.folder / f"{sink}.raw"
        form = "--format=float32le", f"--rate={RATE}", "--channels=2", "--latency-msec=10"
        with path.open("wb") as file:
            recorder = subprocess.Popen(["parec", "-d", f"{sink}.monitor", *form], env=self.env, stdout=file)
        try:
            wait_until(lambda: path.stat().st_size, "the recording to start")
            yield heard
            tail = path.stat().st_size + RATE // 5 * 8
            wait_until(lambda: path.stat().st_size > tail, "the last of the sound")
        finally:
            recorder.terminate()
            recorder.wait()
        heard.samples = np.fromfile(path, "<f4", path.stat().st_size // 8 * 2).reshape(-1, 2)


@pytest.fixture
def pulse():
    """A private server whose default device is the sink `null`."""
    if not all(shutil.which(program) for program in ("pulseaudio", "pactl", "parec")):
        pytest.skip("needs pulseaudio and pulseaudio-utils")
    # Not `tmp_path`: a socket's path is limited to about 100 characters.
    with tempfile.TemporaryDirectory(prefix="pulse-") as folder:
        server = Pulse(Path(folder))
        listen = f"module-native-protocol-unix socket={server.socket} auth-cookie={folder}/cookie"
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "-L", listen]
        process = subprocess.Popen(command, env=server.env, stderr=subprocess.DEVNULL)
        try:
            wait_until(server.socket.exists, "PulseAudio to start")
            server.null_module = server.add_sink("null")
            yield server
        finally:
            process.terminate()
            process.wait()


def onsets_ms(samples, threshold=0.02, quiet_ms=50):
    """When each sound starts: the first loud sample, and every one that follows `quiet_ms` of quiet."""
    loud = np.flatnonzero(np.abs(samples).max(axis=1) > threshold)
    return loud[np.diff(loud, prepend=-np.inf) > quiet_ms * RATE / 1000] * 1000 / RATE
