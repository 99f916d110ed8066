"""What a round takes over from earlier ones, so that a take can start at it and look and sound the same."""

from collections.abc import Callable, Iterator

from studio.audio.mixer import DECLICK
from studio.base.time import Ticks
from studio.timeline.cues import CueSheet
from studio.timeline.firings import Firing
from studio.timeline.log import Echo, Opening
from studio.timeline.timeline import Timeline

SoundLength = Callable[[str], Ticks]


def last_opening(timeline: Timeline, sound_length: SoundLength) -> Opening:
    """Of the timeline's last round, whose wager must come later than all that went before it."""
    wager, roots = timeline.wagers[-1], timeline.project.timing.roots()
    echoes: list[Echo] = []
    for cues in (timeline.cues.seen, timeline.cues.heard):
        echoes += sorted(_playing(timeline, cues, wager, sound_length), key=lambda echo: echo.at)
        pending = (each for each in cues.firings if each.phase.start < wager <= each.time)
        # A clip's echo brings its marks again.
        echoes += (_echo(each, wager) for each in pending if not roots[each.row.id].clip_mark)
    return timeline.openings[-1].model_copy(update={"echoes": tuple(echoes)})


def _playing(timeline: Timeline, cues: CueSheet, wager: Ticks, sound_length: SoundLength) -> Iterator[Echo]:
    in_charge = timeline.layer_poses.drives.in_charge(wager)
    began = {key: firing for key, firing in cues.began.items() if firing.time < wager}
    # A layer's last entrance decides which moves it has forgotten, so it counts even when it is over.
    entrances = {
        (subject, firing.row.target): position
        for (subject, position), firing in began.items()
        if subject != "clip" or timeline.is_entrance(timeline.clips[position])
    }
    roots = timeline.project.timing.roots()
    awaited = {
        (roots[each.row.id].clip_row, id(each.phase)) for each in timeline.cues.on_marks if each.time >= wager
    }
    for (subject, position), firing in began.items():
        is_last = entrances.get((subject, firing.row.target)) == position
        if subject == "sound":
            sound = cues.sounds[position]
            if sound.stop + max(sound.fade_out, DECLICK) > wager and (
                sound.loop or sound.start + sound_length(sound.key) > wager
            ):
                yield _echo(firing, wager, sound.muted, sound.stop)
        elif subject == "emitter":
            emitter = cues.emitters[position]
            if is_last or timeline.gone_at(emitter) >= wager:
                yield _echo(firing, wager, emitter.stop, emitter.hide)
        else:
            played = timeline.clips[position]
            firsts = {
                played.first_key(drive.name, channel): first
                for drive in played.drives
                for channel, first in in_charge.get(id(drive), {}).items()
            }
            if is_last or firsts or played.end >= wager or (firing.row.id, id(firing.phase)) in awaited:
                echo = _echo(firing, wager, played.cue.stop, played.cue.skip)
                yield echo.model_copy(update={"firsts": firsts, "fast": played.cue.fast})


def _echo(
    firing: Firing,
    wager: Ticks,
    stopped: Ticks | None = None,
    ended: Ticks | None = None,
) -> Echo:
    def if_past(time: Ticks | None) -> Ticks | None:
        return time - wager if time is not None and time < wager else None

    return Echo(
        row=firing.row.id,
        at=firing.time - wager,
        path=firing.phase.path,
        phase_start=firing.phase.start - wager,
        focus=firing.phase.focus,
        repeat=firing.repeat,
        overtaken_by=firing.overtaken_by,
        stopped=if_past(stopped),
        ended=if_past(ended),
        tier=firing.phase.tier if firing.row.clip else None,
        at_or_below_stake=firing.phase.at_or_below_stake if firing.row.clip else None,
        amounts=dict(firing.phase.amounts) if firing.row.clip else {},
    )
