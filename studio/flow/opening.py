"""Splash and loading, which every game starts with."""

from collections.abc import Iterator

from studio.base.time import Ticks
from studio.flow.scenery import GOLD, background, veil
from studio.timeline.director import Director, State
from studio.timeline.log import SESSION_TOKEN
from studio.timeline.motion import between, progress
from studio.timeline.nodes import Art, Fill, Label, Node

LOGO = Art("logo", 640, 300)
BAR_WIDTH, BAR_HEIGHT, BAR_BELOW_LOGO = 360, 8, 200


def open_game(show: Director, kind: type[State]) -> State:
    """Plays before time 0, so that a scenario's first press falls exactly on it."""
    splash, loading = show.duration("show_ms", "splash"), show.duration("show_ms", "loading")
    passes = show.project.timing.passes
    show.now = -(splash * passes("splash") + loading * passes("loading") + show.duration("pause_ms", "ready"))
    with show.phase("splash"):
        enter = show.duration("enter_ms")
        show.play(splash, lambda elapsed: _splash(show, elapsed, enter))
    with show.phase("loading"):
        show.play(loading, lambda elapsed: _loading(show, progress(elapsed, loading, "Sine.easeInOut")))
        return show.await_answer(SESSION_TOKEN, kind, lambda _: _loading(show, 1))


def _splash(show: Director, elapsed: Ticks, enter: Ticks) -> Iterator[Node]:
    yield background(show)
    yield veil(show, "curtain", 0.55)
    yield show.spots["logo"].node("picture", LOGO, scale=between(0.8, 1, progress(elapsed, enter, "Back")))


def _loading(show: Director, loaded: float) -> Iterator[Node]:
    yield from _splash(show, 0, 0)
    bar = show.spots["logo"].moved(0, BAR_BELOW_LOGO)
    filled = round(between(BAR_HEIGHT, BAR_WIDTH, loaded))
    yield bar.node("track", Fill(BAR_WIDTH, BAR_HEIGHT, 0xFFFFFF, BAR_HEIGHT / 2), alpha=0.18)
    yield bar.moved((filled - BAR_WIDTH) / 2, 0).node("bar", Fill(filled, BAR_HEIGHT, GOLD, BAR_HEIGHT / 2))
    yield bar.moved(0, 30).node("caption", Label("LOADING", 15, GOLD, bold=True))
