"""docs/limits.md states the figures that the code enforces."""

import re
from pathlib import Path
from pkgutil import resolve_name

from studio.base.time import SECOND

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
UNITS = {"MB": 2**20, "GB": 2**30}

# Each row's figures, in order: constants under `studio`, with a divisor where the units differ.
ROWS = {
    "A project's file, or a particle case": ["base.files:MAX_TEXT_BYTES"],
    "A name": ["project.names:MAX_NAME_LENGTH"],
    "The stage": ["project.settings:MAX_STAGE_SIDE"],
    "A layer's depth": ["project.layout:MAX_DEPTH"],
    "Win tiers": ["project.win_tiers:MOST_TIERS"],
    "A clip's layers": ["project.clips.clip:MAX_LAYERS", "project.clips.faults:MAX_NESTING"],
    "A clip's tracks": ["project.clips.clip:MAX_TRACKS", "project.clips.tracks:MAX_KEYS"],
    "A sprite animation's frames": ["art.limits:MOST_SHOWN_FRAMES"],
    "A text layer, or a caption": ["project.clips.parameters:MAX_WORDS"],
    "Steps in a flow, or a module": ["project.flow.files:MAX_STEPS", "project.flow.files:MAX_NESTING"],
    "Modules": ["project.flow.files:MAX_MODULES"],
    "An expression": ["project.flow.expression:MAX_EXPRESSION", "project.flow.values:MAX_ITEMS"],
    "A flow's work in one round": ["flow.performance:MAX_WORK", "flow.performance:MAX_DEPTH"],
    "A flow's clips, or cards, at once": ["flow.scene:MOST_OVERLAYS", "flow.parts.cards.player:MOST_CARDS"],
    "Cue rows": ["project.timing:MAX_ROWS"],
    "A cue's offset": [("project.cue_terms:MAX_MS", 60_000)],
    "A field of an animation block": ["project.prose:MAX_TEXT"],
    "Pasted blocks": ["blocks.block_text:MAX_BLOCKS", "blocks.block_text:MAX_PASTE"],
    "A pasted table": ["base.spreadsheet:MAX_CHARACTERS"],
    "An image": ["art.limits:MAX_SIDE", "art.limits:MAX_PIXELS"],
    "An atlas's frames": ["art.limits:MAX_FRAMES"],
    "A font's glyphs": ["art.limits:MAX_GLYPHS"],
    "An atlas's or font's description": ["art.limits:MAX_DESCRIPTION_BYTES", "art.limits:MAX_XML_ELEMENTS"],
    "Skeletons in one import": ["project.intake.sources:MOST_SKELETONS"],
    "A skeleton": [
        "art.limits:MAX_DESCRIPTION_BYTES",
        "skeletons.files:MOST_PAGES",
        "skeletons.facts:MOST_NAMES",
    ],
    "A skeleton's animation": [("skeletons.facts:LONGEST_MS", 60_000)],
    "Loading or posing a skeleton": ["skeletons.sandbox:MOST_SECONDS", "skeletons.sandbox:MOST_BYTES"],
    "A skeleton layer": [f"project.clips.skeletons:MOST_{each}" for each in ("PLAYS", "TRACKS")],
    "An audio sprite's sounds": ["audio.sprite:MAX_SEGMENTS"],
    "A sound": ["audio.decode:MAX_MINUTES"],
    "One round": ["rounds.records:MAX_RECORD_BYTES", "rounds.stake.book:MAX_EVENTS"],
    "Spins in a feature": ["rounds.slot:MAX_SPINS"],
    "A board": ["rounds.slot:MAX_REELS", "rounds.slot:MAX_ROWS"],
    "Rounds in a file": ["play.round_file:MAX_ROUNDS"],
    "Broken lines in a file of rounds": ["play.round_file:MAX_BROKEN", "play.round_file:MAX_BROKEN_AT_START"],
    "A compressed file, unpacked": ["rounds.unpacking:MAX_UNPACKED_BYTES", "rounds.unpacking:MAX_EXPANSION"],
    "Imported code": [f"exchange.script.limits:MAX_{each}" for each in ("TEXT_BYTES", "DEPTH", "PARSING_S")],
    "Emitters in imported code": ["exchange.script.limits:MAX_EMITTERS", "exchange.script.limits:MAX_PARTS"],
    "Values in imported code": ["exchange.script.limits:MAX_VALUES"],
    "Particles alive, or born in one frame": ["particles.keys:MAX_ALIVE"],
    "An emitter's times, such as `lifespan`": [("particles.keys:LONGEST_MS", 60_000)],
    "`advance`": [("particles.keys:MAX_ADVANCE_MS", 1000), "particles.limits:MAX_ADVANCE_UPDATES"],
    "An emitter's other numbers": ["particles.keys:LARGEST"],
    "Entries in an emitter's list": [
        "particles.expect:MAX_LIST_LENGTH",
        "particles.validation:MAX_CURVE_VALUES",
    ],
    "An emitter's parts": [f"particles.validation:MAX_{each}" for each in ("ZONES", "WELLS", "ANIMS")],
    "Points on an edge zone": ["particles.validation:MAX_EDGE_POINTS"],
    "A particle case's run": [f"particles.case:MAX_{each}" for each in ("FRAMES", "UPDATES", "ROWS")],
    "A capture": [f"capture.formats:{each}" for each in ("MIN_SIDE", "MAX_SIDE", "MAX_FPS")],
    "A capture past the round's end": [("capture.job:MAX_IDLE", SECOND)],
    "A reference's range": [("references.replay:MAX_LENGTH", 60 * SECOND)],
    "A reference's outside file": ["references.outside_versions:MAX_BYTES"],
    "A note or a comment": ["references.history:MAX_PROSE"],
    "A page sent for review": ["handoff.review_page:MAX_BYTES"],
    "A saved review": ["handoff.reply_file:MAX_BYTES", "handoff.reply_file:MAX_REMARKS"],
    "A recording": [f"recordings.file:MAX_{each}" for each in ("BYTES", "HOURS", "ENTRIES")],
    "Rounds in a recording": ["recordings.file:MAX_ROUNDS", "recordings.file:MAX_PRESSES_A_ROUND"],
    "A marker's comment": ["timeline.log:MAX_COMMENT"],
    "Comparing a build": [
        f"build_comparison.{each}:MAX_MINUTES" for each in ("screen_recording", "expected")
    ],
    "A video that is checked for flashing": ["flashes.video:MAX_HOURS"],
}


def enforced(constant):
    name, divisor = constant if isinstance(constant, tuple) else (constant, 1)
    return resolve_name(f"studio.{name}") / divisor


def stated(cell):
    figures = re.findall(r"(\d[\d,]*) ?(MB|GB)?", cell)
    return [int(digits.replace(",", "")) * UNITS.get(unit, 1) for digits, unit in figures]


def test_every_figure_on_the_page_is_the_code_s():
    _heading, *rows = re.findall(r"^\| (.+) \| (.+) \|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    assert {what: stated(cell) for what, cell in rows} == {
        what: [enforced(each) for each in constants] for what, constants in ROWS.items()
    }
