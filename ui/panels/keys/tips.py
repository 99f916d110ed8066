"""What the dope sheet says of whatever the pointer rests on."""

from html import escape

from studio.project.clips.parameters import Bound
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.hits import Hit
from ui.widgets.ease_gallery import BEZIER

_TIPS = {
    "ruler": "Drag to move the playhead. Ctrl and the wheel zoom.",
    "section": "Double-click to rename it; right-click to loop or split it.",
    "section_end": "Drag to move the section's end. With Shift, its keys stretch and later ones follow.",
    "between_marks": "Double-click to add a mark, on which sounds and tracks can start.",
    "fold": "Fold or unfold; with Alt, every layer.",
    "grip": "Drag to stretch the selected keys.",
    "handle": "Drag to shape the ease; with Shift, it stays level.",
    "sound": "Drag it to a time or onto a mark; right-click for more.",
}


def tip_for(canvas: SheetCanvas, hit: Hit) -> str:
    words = _TIPS.get(hit.kind, "")
    if hit.kind.startswith("section"):
        words = f"{hit.name}, {canvas.keys.clip.sections[hit.number].ms:g} ms. {words}"
    elif hit.kind == "mark":
        is_own = hit.name in canvas.keys.clip.marks
        words = f"{hit.name}: " + (
            "drag it, or double-click to rename it." if is_own else "it comes as the clip plays."
        )
    elif hit.row and hit.kind in ("button", "title"):
        adds = "Add a track" if hit.row.kind == "layer" else "Add a key at the playhead"
        words = adds if hit.kind == "button" else hit.row.name
    elif len(hit.keys) > 1:
        words = f"{len(hit.keys)} keys"
    elif hit.keys:
        key = canvas.keys.key(ref := min(hit.keys))
        value = key.value.parameter if isinstance(key.value, Bound) else key.value
        said = f"{value:g}" if isinstance(value, float) else "wherever it is" if value is None else value
        words = f"{ref[0]} at {key.ms:g} ms: {said}  ·  {key.ease if isinstance(key.ease, str) else BEZIER}"
    return words and f"<qt>{escape(words)}</qt>"
