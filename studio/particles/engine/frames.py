"""Which frame a particle shows: the choice at birth, and its sprite animation."""

from studio.particles.engine.layout import (
    ANIM,
    ANIM_CLOCK,
    ANIM_HEADING,
    ANIM_PLACE,
    FRAME,
    REPEATS,
    Array,
    Struct,
    compiled,
)
from studio.particles.engine.values import draw

# Phaser gives up catching up after this many frames in one update.
_MOST_FRAMES_AT_ONCE = 61


@compiled
def choose_frame(particle: Array, emitter: Struct, animations: Array, numbers: Array) -> None:
    choice = emitter.choice
    if not emitter.cycles:
        choice = int(draw(emitter) * emitter.choice_count)
    else:
        emitter.choice_births += 1
        if emitter.choice_births == emitter.choice_quantity:
            emitter.choice_births = 0
            emitter.choice = choice + 1 if choice + 1 < emitter.choice_count else 0
    chosen = numbers[emitter.choice_first + choice]
    if not emitter.animated:
        particle[FRAME] = chosen
        return
    animation = animations[int(chosen)]
    place = int(draw(emitter) * animation.count) if animation.random_frame else 0
    particle[ANIM], particle[ANIM_PLACE], particle[ANIM_HEADING] = chosen, place, 1.0
    particle[ANIM_CLOCK], particle[REPEATS] = 0.0, animation.repeats
    particle[FRAME] = numbers[animation.first + place]


@compiled
def animate(particle: Array, animations: Array, numbers: Array, delta_ms: float) -> None:
    """The heading is 1 forwards, -1 on a yoyo's way back, and 0 once the animation has finished."""
    animation = animations[int(particle[ANIM])]
    particle[ANIM_CLOCK] += delta_ms
    place, heading, last = int(particle[ANIM_PLACE]), int(particle[ANIM_HEADING]), animation.count - 1
    if heading == 0 or particle[ANIM_CLOCK] < animation.frame_ms:
        return
    for _ in range(_MOST_FRAMES_AT_ONCE):
        if place == (last if heading > 0 else 0):
            if animation.yoyo and heading > 0:
                heading = -1
            elif particle[REPEATS] > 0:
                particle[REPEATS] -= 1
                heading = 1
            else:
                heading = 0
                break
        place += heading
        if place < 0 or place > last:
            place = 0
        particle[ANIM_CLOCK] -= animation.frame_ms
        if particle[ANIM_CLOCK] <= animation.frame_ms:
            break
    particle[ANIM_PLACE], particle[ANIM_HEADING] = place, heading
    particle[FRAME] = numbers[animation.first + place]
