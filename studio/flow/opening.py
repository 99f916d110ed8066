"""Splash and loading, which every game starts with."""

from studio.flow.clip_playing import play_through
from studio.timeline.director import Director, State
from studio.timeline.log import SESSION_TOKEN
from studio.timeline.phases import Draw


def open_game(show: Director, kind: type[State]) -> State:
    """Plays before time 0, so that a scenario's first press falls exactly on it."""
    splash, loading = show.duration("show_ms", "splash"), show.duration("show_ms", "loading")
    passes = show.project.timing.passes
    show.now = -(splash * passes("splash") + loading * passes("loading") + show.duration("pause_ms", "ready"))
    with show.phase("splash"):
        entrance = {show.project.clips["splash"].sections[0].name: show.duration("enter_ms")}
        play_through(show, show.begin_clip("splash", {}, {"whole": splash}, entrance), _behind(show))
    with show.phase("loading"):
        clip = show.begin_clip("loading", {}, {"whole": loading})
        play_through(show, clip, _behind(show))
        behind = _behind(show)
        return show.await_answer(
            SESSION_TOKEN, kind, lambda elapsed: (*behind(elapsed), *clip.drawing.nodes(loading + elapsed))
        )


def _behind(show: Director) -> Draw:
    start, size = show.now, show.size
    return lambda elapsed: show.idling(
        show.drawing("background", width=size.width, height=size.height), start + elapsed
    )
