"""Which parts of a project's rounds to draw, so that what they share is drawn once."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from studio.base.time import NEVER, SECOND, Ticks
from studio.flashes.stretches import Stretch, joined
from studio.skeletons.stance import Stance
from studio.timeline.nodes import Art, Fill, Label, Node
from studio.timeline.timeline import Timeline

_IDLE = 2 * SECOND
"""How long the game is watched as it stands ready after a round."""
_GLANCE_EVERY, _MOST_GLANCES = 2 * SECOND // 3, 12
_MUCH_MORE = 1.5
_SAFE_PACE = 3
_LONGEST_EFFECT = 30 * SECOND


def whole(timeline: Timeline) -> Stretch:
    """Play by hand has no end, so it is taken as far as it is known."""
    return Stretch(timeline.start, (timeline.awaited_from if timeline.end == NEVER else timeline.end) + _IDLE)


class Seen:
    """Remembers how much of each thing has been shown, over many rounds."""

    def __init__(self) -> None:
        self._most: dict[object, float] = {}

    def news_in(self, timeline: Timeline) -> list[Stretch]:
        """Those that show something new, or much more of something, each with the second before it."""
        extent, news = whole(timeline), []
        for (start, end), shown in _showings(timeline):
            if any(amount > self._most.get(thing, 0) * _MUCH_MORE for thing, amount in shown.items()):
                self._most |= {thing: max(shown[thing], self._most.get(thing, 0)) for thing in shown}
                news.append(Stretch(max(start - SECOND, extent.start), min(end, extent.end)))
        return joined(news)


def _showings(timeline: Timeline) -> Iterator[tuple[Stretch, dict[object, float]]]:
    """Each phase and effect, with how much it has of whatever could make it flash where another does not."""
    starts = [phase.start for phase in timeline.phases]
    for phase in timeline.phases:
        end = whole(timeline).end if phase is timeline.phases[-1] else phase.end
        if end > phase.start:
            shown = _amounts(timeline, Stretch(phase.start, end))
            shown["speed", phase.name] = SECOND / (end - phase.start)
            shown["length", phase.name] = end - phase.start
            shown["pace", phase.name] = _pace(starts, phase.start)
            yield Stretch(phase.start, end), shown
    effects: dict[object, list[Stretch]] = defaultdict(list)
    for clip in timeline.clips:
        effects["clip", clip.cue.clip, clip.cue.name, clip.cue.fast].append(Stretch(clip.start, clip.end))
    for cue in timeline.emitters:
        effects["emitter", cue.name].append(Stretch(cue.start, timeline.gone_at(cue)))
    for effect, playings in effects.items():
        starts = sorted(each.start for each in playings)
        for start, end in playings:
            end = min(end, start + _LONGEST_EFFECT)
            yield (
                Stretch(start, end),
                {("length", effect): end - start, ("pace", effect): _pace(starts, start)},
            )


def _pace(starts: list[Ticks], time: Ticks) -> int:
    """How many began in the second up to `time`. A run of things that each flash once is a strobe."""
    count = bisect_right(starts, time) - bisect_right(starts, time - SECOND)
    return 2 ** min(count, 8) if count > _SAFE_PACE else 1


def _amounts(timeline: Timeline, stretch: Stretch) -> dict[object, float]:
    """The most, at a few moments, that each clip and skeleton covers on each layer."""
    most: dict[object, float] = {}
    length = stretch.end - stretch.start
    glances = min(length // _GLANCE_EVERY + 1, _MOST_GLANCES)
    for number in range(glances):
        amounts: dict[object, float] = defaultdict(float)
        for node in timeline.frame(stretch.start + length * (2 * number + 1) // (2 * glances)):
            content = node.content
            area = content.width * content.height if isinstance(content, Art | Fill) else 1
            amounts[node.layer, _mover(node)] += area * node.zoom**2
        most |= {thing: max(amount, most.get(thing, 0)) for thing, amount in amounts.items()}
    return most


def _mover(node: Node) -> str | None:
    if isinstance(node.content, Stance):
        return node.content.key
    if node.origin:
        return node.origin[0]
    # This stands for a symbol whose clip draws nothing just now, as a blinking one may.
    return node.id if isinstance(node.content, Label) and not node.content.text else None
