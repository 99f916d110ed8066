"""How a timing table's start and stop cues play a preset, on the stage and in exported code."""

from collections.abc import Sequence

from studio.particles.actions import Action
from studio.particles.changes import TARGET_KEYS, Change, assignments
from studio.particles.keys import setting
from studio.particles.preset import Preset

# The cues decide when an emitter runs and shows, whatever the preset says.
_DECIDED_BY_CUES = ("emitting", "active", "visible", "advance")


def played(
    preset: Preset, stop_step: int | None, changes: Sequence[Change] = ()
) -> tuple[Preset, list[Action]]:
    """The preset that a start cue makes a fresh emitter from, and the calls that it then gets.

    The emitter is made with `emitting: false`, scaled and given its wells. Then:

    - A flow gets `start()`, and `stop()` after step `stop_step`. Its `duration` and `stopAfter` count
      from the start, and end it early if they come before the stop.
    - A burst (`frequency` -1) gets `explode()`, which emits `quantity` particles, or `stopAfter` if that
      is fewer. The stop and `duration` have nothing left to end.
    - `advance` leaves the config, where it would run before the wells and the scale exist. A flow gets
      `start(advance)`, and a burst `fastForward(advance)` after it explodes.
    - A burst with death zones first gets `fastForward(1)`. That emits nothing, but until an emitter has
      run for a frame Phaser tests its death zones as if it stood at the origin.
    - A step's `changes` come before its calls. One that aims it gives it a `moveTo`, if it has none.
    """
    config = {key: value for key, value in preset.config.items() if key not in _DECIDED_BY_CUES}
    advance = (preset.config["advance"],) if preset.config.get("advance") else ()
    if setting(config, "frequency") < 0:
        actions = [Action(0, "fastForward", (1,))] if config.get("deathZone") else []
        actions.append(Action(0, "explode"))
        if advance:
            actions.append(Action(0, "fastForward", advance))
    else:
        actions = [Action(0, "start", advance)]
        if stop_step is not None:
            actions.append(Action(max(stop_step, 0), "stop"))
    config = {each.key: 0 for each in changes if each.key in TARGET_KEYS} | config
    actions[:0] = assignments(config, changes)
    return preset.model_copy(update={"config": config | {"emitting": False}}), actions
