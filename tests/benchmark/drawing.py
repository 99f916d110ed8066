"""What frames cost with no window: lay out their nodes, simulate, rasterise and paint the scene."""

from importlib import import_module
from time import perf_counter

from studio.base.time import frame_start
from studio.particles.precompiling import warm_up
from tests.senses import media_of
from ui.drawing.offscreen import start_offscreen
from ui.drawing.renderer import StageRenderer
from ui.smoothness import keep_what_is_loaded


def frame_seconds(timeline, start, count, root=None):
    """Each of `count` frames at 60 Hz, after one that is not timed."""
    start_offscreen()
    (media := media_of(timeline, root)).load_all()  # The window does all this before any frame.
    warm_up()
    import_module("ui.drawing.emitter_item")
    keep_what_is_loaded()
    renderer, times = StageRenderer(media, timeline.size, (timeline.size.width, timeline.size.height)), []
    for index in range(count + 1):
        began = perf_counter()
        renderer.render(timeline.frame(start + frame_start(index, 60)))
        times.append(perf_counter() - began)
    return times[1:]
