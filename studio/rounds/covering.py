"""Few rounds that between them show everything."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

Shown = TypeVar("Shown")
Example = TypeVar("Example")


def covering(
    examples: Mapping[Shown, Example],
    shows: Callable[[Example], Collection[Shown]],
    chosen: Iterable[Example],
) -> dict[Shown, Example]:
    """Those of the `examples` that are needed beside the `chosen`, each under what only it shows.

    They are tried in their order, so the rarest should come first.
    """
    given = {each for example in chosen for each in shows(example)}
    shown, needed = {*given}, {}
    for wanted, example in examples.items():
        if wanted not in shown:
            needed[wanted] = example
            shown.update(shows(example))
    for wanted, example in [*needed.items()]:
        others = given.union(*(shows(other) for key, other in needed.items() if key != wanted))
        own = (each for each in examples if each in shows(example) and each not in others)
        if (only_here := next(own, None)) != wanted:
            del needed[wanted]
            needed |= {} if only_here is None else {only_here: example}
    return needed
