"""Letting the user see an emitter straight after changing it."""

from studio.play.scripts import showpiece
from ui.workbench import Workbench


def play_emitter(bench: Workbench, layer: str) -> bool:
    """Play from its latest start, or else its first. False if it never starts, even in the win."""
    transport = bench.transport

    def starts() -> list[int]:
        return [cue.start for cue in transport.timeline.emitters if cue.name == layer]

    if not starts() and not bench.programme.by_hand and (name := showpiece(bench.document.project)):
        bench.programme.play_scenario(name)
    if not starts():
        return False
    first, last = transport.loop_range
    looped = [start for start in starts() if first <= start < last]
    if not looped:
        transport.set_loop(None, None)
    choices = looped or starts()
    transport.seek(max((start for start in choices if start <= transport.time), default=choices[0]))
    if not transport.playing:
        transport.toggle_play()
    return True
