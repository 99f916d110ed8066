"""The card that stands in for what a flow does not present: a name, and what came with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from studio.flow.scene import Scene
from studio.project.flow.common import PLACEHOLDER
from studio.project.flow.values import described, field, fields_of
from studio.timeline.nodes import Fill, Label

_MOST_LINES, _LONGEST_LINE = 9, 84
_LINE_HEIGHT, _MARGIN = 34, 30
_UNTOLD = ("type", "index")


def lines_of(event: Any) -> list[str]:
    names = [name for name in fields_of(event) if name not in _UNTOLD]
    shown = names if len(names) <= _MOST_LINES else names[: _MOST_LINES - 1]
    lines = [f"{name[:30]}: {in_brief(field(event, name), _LONGEST_LINE - len(name[:30]))}" for name in shown]
    return lines + [f"and {len(names) - len(shown)} more"] * (len(names) > len(shown))


def in_brief(value: Any, room: int) -> str:
    """As people would write it, in at most about that many characters."""
    is_list = isinstance(value, list | tuple)
    if not (is_list or (names := fields_of(value))):
        return " ".join(described(value).split())[: max(room, 8)]
    words: list[str] = []
    for each in value if is_list else names:
        if (left := room - sum(len(word) + 2 for word in words)) < 12:
            words.append("…")
            break
        name = "" if is_list else f"{each[:20]} "
        words.append(name + in_brief(each if is_list else field(value, each), left - len(name) - 4))
    return ("[{}]" if is_list else "({})").format(", ".join(words))


def show_placeholder(scene: Scene, title: str, lines: Sequence[str], details: Mapping[str, str]) -> None:
    """In a phase of its own, unless one is open."""
    show, middle = scene.show, scene.show.stage.middle
    width, height = min(show.size.width - 40, 860), 2 * _MARGIN + 56 + _LINE_HEIGHT * len(lines)
    top, room = _MARGIN - height / 2, width - 2 * _MARGIN
    heading = Label(" ".join(title.split()), 40, 0xFFD866, bold=True, max_width=room)
    nodes = [
        middle.node("placeholder.edge", Fill(width + 6, height + 6, 0xFFD866, 17)),
        middle.node("placeholder.card", Fill(width, height, 0x14161F, 14)),
        middle.moved(0, top + 20).node("placeholder.title", heading),
        *(
            middle.moved(0, top + 74 + _LINE_HEIGHT * number).node(
                f"placeholder.line[{number}]", Label(line, 22, 0xE8EAF2, max_width=room)
            )
            for number, line in enumerate(lines)
        ),
    ]

    def play() -> None:
        behind = scene.drawing()
        show.play(show.duration("show_ms", PLACEHOLDER), lambda elapsed: (*behind(elapsed), *nodes))
        scene.obey_skip()

    if scene.in_phase:
        play()
    else:
        with show.phase(PLACEHOLDER, **details):
            play()
