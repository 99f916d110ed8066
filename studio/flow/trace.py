"""What a timeline presents, from the first press on, as plain data."""

from typing import Any

from studio.base.errors import InputError
from studio.base.time import MS, NEVER, Ticks
from studio.flow.hud import read_meters
from studio.timeline.phases import Phase
from studio.timeline.timeline import Timeline


def round_phases(timeline: Timeline) -> list[Phase]:
    """Without those of the game's opening."""
    origin = timeline.wagers[0]
    return [
        phase
        for phase in timeline.phases
        if phase.start >= origin and (phase.end > origin or phase.skipped_at is not None)
    ]


def trace(timeline: Timeline, round_id: str) -> dict[str, Any]:
    origin, settings = timeline.wagers[0], timeline.project.settings

    def ms(time: Ticks) -> float | None:
        if time == NEVER:
            return None
        # To a binary fraction of a microsecond's size, so that a script's subtractions come out exact.
        rounded = round((time - origin) * 1024 / MS) / 1024
        return int(rounded) if rounded.is_integer() else rounded

    if timeline.take.clip:
        raise InputError("a clip alone is no round, so it has no trace")
    last_frame = timeline.game_nodes(timeline.end)
    players = (spec.player_class for spec in timeline.project.outline.parts.values())
    meters = read_meters(last_frame, settings.currency)
    return {
        "round": round_id,
        "duration_ms": ms(timeline.end),
        "phases": [
            {"name": phase.name, "path": phase.path, "start_ms": ms(phase.start), "end_ms": ms(phase.end)}
            | dict(phase.details)
            | ({} if phase.skipped_at is None else {"skipped": True})
            for phase in round_phases(timeline)
        ],
        "sounds": [
            {"key": cue.key, "at_ms": ms(cue.start)} | ({"stop_ms": ms(cue.stop)} if cue.loop else {})
            for cue in timeline.sounds
            if cue.start >= origin
        ],
        "emitters": [
            {
                "name": cue.name,
                "depth": timeline.spots[cue.name].depth,
                "start_ms": ms(cue.start),
                "stop_ms": ms(min(cue.stop, cue.hide)),
                "hide_ms": ms(cue.hide),
            }
            for cue in timeline.emitters
            if cue.start >= origin
        ],
        "completions": [
            {"event": each.event, "path": each.path, "at_ms": ms(each.time)}
            for each in timeline.completions
            if each.time > origin
        ],
        "images": [
            {
                "name": each.cue.name,
                "depth": timeline.spots[each.cue.name].depth,
                "show_ms": ms(each.start),
                "hide_ms": ms(each.end),
            }
            for each in timeline.drawn_clips
            if each.start >= origin
        ],
        "clips": [
            {
                "name": each.cue.clip,
                "layer": each.cue.name,
                "start_ms": ms(each.start),
                "end_ms": ms(each.end),
            }
            for each in timeline.clips
            if each.start >= origin
        ],
        "notices": timeline.notices,
        "final": {
            "win": meters.win,
            "balance": meters.balance,
            "wagers": len(timeline.wagers),
            "board": [],
            **{key: shown for each in players for key, shown in each.read_back(last_frame).items()},
        },
    }
