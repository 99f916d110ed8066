"""What a round takes over from earlier ones, so that a take can start at it and look and sound the same."""

from collections.abc import Callable, Iterator

from studio.audio.mixer import DECLICK
from studio.base.time import Ticks
from studio.project.cue_parts import Channel
from studio.timeline.cues import CueSheet, Firing
from studio.timeline.log import Echo, Opening
from studio.timeline.timeline import Timeline

SoundLength = Callable[[str], Ticks]


def last_opening(timeline: Timeline, sound_length: SoundLength) -> Opening:
    """Of the timeline's last round, whose wager must come later than all that went before it."""
    wager = timeline.wagers[-1]
    echoes: list[Echo] = []
    for cues in (timeline.cues.seen, timeline.cues.heard):
        echoes += sorted(_playing(timeline, cues, wager, sound_length), key=lambda echo: echo.at)
        echoes += (_echo(each, wager) for each in cues.firings if each.phase.start < wager <= each.time)
    return timeline.openings[-1].model_copy(update={"echoes": tuple(echoes)})


def _playing(timeline: Timeline, cues: CueSheet, wager: Ticks, sound_length: SoundLength) -> Iterator[Echo]:
    in_charge = timeline.posing.poses.in_charge(wager)
    began = {key: firing for key, firing in cues.began.items() if firing.time < wager}
    # A layer's last entrance decides which tweens it has forgotten, so it counts even when it is over.
    entrances = {(subject, firing.row.target): position for (subject, position), firing in began.items()}
    for (subject, position), firing in began.items():
        is_last = entrances[subject, firing.row.target] == position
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
        elif subject == "clip":
            if timeline.clips[position].end >= wager:
                yield _echo(firing, wager, ended=cues.clips[position].skip)
        elif subject == "image":
            if is_last or cues.images[position].hide >= wager:
                yield _echo(firing, wager, ended=cues.images[position].hide)
        elif firsts := in_charge.get(id(cues.tweens[position])):
            yield _echo(firing, wager, ended=cues.tweens[position].end, firsts=firsts)


def _echo(
    firing: Firing,
    wager: Ticks,
    stopped: Ticks | None = None,
    ended: Ticks | None = None,
    firsts: dict[Channel, float] | None = None,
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
        firsts=firsts or {},
    )
