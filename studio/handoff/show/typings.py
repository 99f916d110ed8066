"""TypeScript's view of one game's show. Names go in as string literals, and prose as comments."""

import json
from collections.abc import Iterable, Iterator

from studio.handoff.manifest import DRAFT_NOTICE
from studio.handoff.show.values import Data

_TYPES = {"money": "number", "number": "number", "text": "string", "symbol": "string", "place": "Place"}
_HOST = """import type {{ {target} }} from '{engine}';
import type {{ Show, ShowOptions }} from './types.js';

export type * from './types.js';
export type * from './game.js';

/** Loads `show.json` and all that it names. It rejects with an error that names what would not load. */
export function createShow(host: {target}, url: string | URL, options?: ShowOptions): Promise<Show>;
"""
_LIVE = """import type { Show } from './types.js';

/** In a development build, has the show follow the edits in the open studio. */
export function connect(
  show: Show,
  address: string,
  listener?: (state: 'waiting' | 'live' | 'failed', error?: unknown) => void,
): { close(): void };
"""


def typings(show: Data) -> dict[str, str]:
    """By file name, within the runtime's folder."""
    return {
        "game.d.ts": "\n".join(_game(show)) + "\n",
        "phaser.d.ts": _HOST.format(target="Scene", engine="phaser"),
        "pixi.d.ts": _HOST.format(target="Container", engine="pixi.js"),
        "live.d.ts": _LIVE,
    }


def _game(show: Data) -> Iterator[str]:
    yield f"// {DRAFT_NOTICE if show['draft'] else 'The names in this pack, as Winstage exported it.'}"
    yield "import type { Place } from './types.js';\n\nexport interface Clips {"
    for name, clip in show["clips"].items():
        yield from _comment(clip["about"], "  ")
        yield f"  {json.dumps(name)}: {{\n    parameters: {{"
        for key, own in clip["parameters"].items():
            unit = "In minor units." if own["type"] == "money" else ""
            yield from _comment(f"{own['about']} {unit}", "      ")
            yield f"      {json.dumps(key)}: {_TYPES[own['type']]};"
        marks = (mark for mark in clip["markNames"] if mark != "*")
        yield f"    }};\n    marks: {_union(marks)};\n    sections: {_union(clip['sectionNames'])};\n  }};"
    yield "}\n"
    states = show["symbols"]["clips"] if show["symbols"] else ()
    for name, members in (("Layer", show["layers"]), ("State", states), ("Anchor", show["cues"])):
        yield f"export type {name} = {_union(members)};"


def _union(names: Iterable[str]) -> str:
    return " | ".join(map(json.dumps, names)) or "never"


def _comment(prose: str, indent: str) -> Iterator[str]:
    # A star before a slash would end the comment, and an at sign would begin a tag.
    if line := " ".join(prose.split()).replace("*/", "*\\/").replace("@", "\\@"):
        yield f"{indent}/** {line} */"
