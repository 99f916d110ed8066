"""Real speakers in a process of their own. Runs each line of Python that it reads, and prints its value."""

import json
import queue
import sys
import threading

import numpy as np
from PySide6.QtCore import QCoreApplication, QTimer

from studio.audio.cue import SoundCue
from studio.audio.mixer import mix
from studio.base.time import MS
from ui.playback.clock import Clock
from ui.playback.speakers import Speakers

BEEP = np.full((480, 2), 0.5, np.float32)

app = QCoreApplication([])
clock = Clock()
cues = []
reasons = []
speakers = Speakers(clock, lambda *block: mix(cues, lambda _: BEEP, *block))
speakers.changed.connect(lambda: reasons.append(speakers.silent_reason))
lines = queue.Queue()


def beep_at(times_ms):
    cues.extend(SoundCue("beep", round(ms * MS)) for ms in times_ms)


def obey():
    if not lines.empty():
        print(json.dumps(eval(lines.get())), flush=True)


threading.Thread(target=lambda: [lines.put(line) for line in sys.stdin], daemon=True).start()
timer = QTimer(interval=2)
timer.timeout.connect(obey)
timer.start()
sys.excepthook = lambda *error: (sys.__excepthook__(*error), app.exit(1))
sys.exit(app.exec())
