"""`python -m tests.benchmark` prints Winstage's times beside Phaser's, measured in the same run."""

from PySide6.QtWidgets import QApplication

from tests.benchmark.frames import frame_ms, spread_coins
from tests.benchmark.peer import measure_peer

application = QApplication(["benchmark", "-platform", "offscreen"])
peer = measure_peer("frames")
print("| Work | Winstage | Phaser | Faster by |\n|---|---|---|---|")
for count in (240, 2000, 20000):
    ours, theirs = frame_ms(spread_coins(count)), peer[f"frame_ms_{count}"]
    print(f"| A 720p frame, {count:,} coins | {ours:.1f} ms | {theirs:.1f} ms | {theirs / ours:.1f}× |")
