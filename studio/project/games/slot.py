"""The slot's vocabulary."""

from studio.project.clips.stretches import Stretch
from studio.project.games import common
from studio.project.games.vocabulary import CaptionSpec, DurationSpec, Need, PhaseSpec, PopupSpec, Vocabulary


def _shown(about: str, length: str, marks: tuple[str, ...] = (), fast: bool = False) -> PhaseSpec:
    return PhaseSpec(about, {"show_ms": DurationSpec(length, fast)}, marks)


def _popup(
    about: str, clip: str, stretch: Stretch = "whole", length: str = "How long it stays."
) -> PhaseSpec:
    return PhaseSpec(about, {"show_ms": DurationSpec(length)}, clips=(clip,), stretch=stretch)


def _total(clip: str) -> PhaseSpec:
    durations = {
        "count_ms": DurationSpec("The count-up."),
        "show_ms": DurationSpec("How long it then stays."),
    }
    return PhaseSpec("A popup shows the feature's total.", durations, ("counted",), clips=(clip,))


_LANDING = {"bounce_ms": DurationSpec("A reel overshoots and settles.", fast=True)}

_REELS = {
    "spin_start": PhaseSpec(
        "The reels wind up and start, one after another.",
        {
            "wind_up_ms": DurationSpec("A reel lifts, then gathers speed.", fast=True),
            "stagger_ms": DurationSpec("Between one reel's start and the next.", fast=True),
            "pass_ms": DurationSpec("A symbol crosses the window at full speed."),
        },
        awaits_result=True,
    ),
    "spin_loop": PhaseSpec(
        "The reels spin until the result arrives.",
        {"least_ms": DurationSpec("The shortest spin, however quick the answer.", fast=True)},
        awaits_result=True,
        waits=True,
    ),
    "reel_stop": PhaseSpec(
        "Reels stop in order.",
        {"gap_ms": DurationSpec("Between one reel's stop and the next.", fast=True), **_LANDING},
        ("reel_land", "bonus_land"),
    ),
    "anticipation": PhaseSpec(
        "One BONUS symbol is missing, and this reel could bring it.",
        {
            "reel_ms": DurationSpec("How long each such reel keeps the player waiting.", fast=True),
            "slow_down_ms": DurationSpec("The last part of that, in which it slows.", fast=True),
            **_LANDING,
        },
        ("reel_land", "bonus_land"),
    ),
    "anticipation_win": _shown("The missing symbol has landed.", "The win resolve.", fast=True),
    "anticipation_miss": _shown("The missing symbol has not come.", "The miss resolve.", fast=True),
}

_RESULTS = {
    "no_win": _shown("Nothing was won, and the reels settle in silence.", "The pause.", fast=True),
    "line_win": PhaseSpec(
        "Every line, ways, cluster or scatter win is shown.",
        {
            "all_ms": DurationSpec("All the wins together."),
            "each_ms": DurationSpec("Then each line or ways win alone, if there are several."),
        },
        ("each_win",),
    ),
    "big_win_handover": _popup("The reels dim for the big win.", "big_win", "before_count", "The dimming."),
    "big_win": PhaseSpec(
        "The popup counts up through its tiers.",
        {
            "tier_ms": DurationSpec("The count through each tier."),
            "base_ms": DurationSpec("The count up to the first."),
        },
        ("tier_up",),
        clips=("big_win",),
        stretch="count",
    ),
    "big_win_hold": _popup("The popup shows the whole amount.", "big_win", "after_count"),
    "total_win": PhaseSpec(
        "The spin's total counts up and stands.",
        {
            "count_ms": DurationSpec("The count-up."),
            "show_ms": DurationSpec("How long the total then stands."),
            "free_spin_show_ms": DurationSpec("The same, within free spins."),
        },
        clips=("total_win",),
    ),
}

_BONUS = {
    "bonus_trigger": _shown("The BONUS symbols celebrate.", "The celebration."),
    "bonus_intro": _popup("A popup announces the free spins.", "bonus_intro"),
    "free_spin_rest": _shown("A pause after a free spin that wins nothing.", "The pause.", fast=True),
    "retrigger": PhaseSpec(
        "More free spins are awarded.",
        {
            "symbols_ms": DurationSpec("The BONUS symbols celebrate."),
            "show_ms": DurationSpec("The popup stays."),
        },
        clips=("retrigger",),
    ),
    "bonus_outro": _total("bonus_outro"),
}

_MODULES = {
    "wild_reveal": _shown("The wilds that will expand stand out.", "The reveal.", fast=True),
    "wild_expand": _shown("One wild fills its reel.", "The expansion.", fast=True),
    "cascade_remove": _shown("Winning symbols burst.", "The burst.", fast=True),
    "cascade_collapse": _shown("The survivors fall.", "The fall.", fast=True),
    "cascade_refill": _shown("New symbols drop in.", "The drop.", fast=True),
    "modifier": _shown(
        "A multiplier changes, or is applied to the spin's win.", "How long it shows.", fast=True
    ),
    "hold_trigger": _shown("The prize symbols lock.", "The celebration."),
    "hold_intro": _popup("A popup announces the respins.", "hold_intro"),
    "respin": PhaseSpec(
        "The free cells spin and stop.",
        {
            "spin_ms": DurationSpec("Until the first reel of cells stops.", fast=True),
            "gap_ms": DurationSpec("Between one reel of cells and the next.", fast=True),
            **_LANDING,
        },
        ("reel_land",),
    ),
    "hold_lock": _shown("New prizes lock, and the counter resets.", "The lock.", fast=True),
    "hold_collect": _shown("A collector gathers the other prizes.", "The gathering."),
    "hold_count": PhaseSpec(
        "Each prize is added to the total.",
        {"each_ms": DurationSpec("For each prize.", fast=True)},
        ("prize",),
    ),
    "jackpot": _popup("A popup shows a jackpot.", "jackpot"),
    "hold_outro": _total("hold_outro"),
}

REEL_CLIPS = (
    *("symbol_idle", "title", "message", "counter", "multiplier"),
    *("reel_frame", "reel_strip", "reel_anticipate", "reel_expand", "reel_held", "reel_release"),
    *("cell_locked", "cell_marked", "cell_multiplier", "cell_raise"),
    *("win_label", "multiplier_change", "multiplier_banner", "flying_prize"),
)
"""Those that play on and around the reels, besides the symbol table's."""

_REEL_CAPTIONS = {
    "free_spin_counter": CaptionSpec("Over the count of free spins."),
    "free_spin_count": CaptionSpec("The count of free spins.", ("number", "total")),
    "respin_counter": CaptionSpec("Over the count of respins."),
    "respins_reset": CaptionSpec("The message as new prizes lock.", ("left",)),
    "prizes_collected": CaptionSpec("The message as prizes are counted.", ("amount",)),
    "several_wins": CaptionSpec("The message while several wins are shown together.", ("count",)),
    "line_pays": CaptionSpec("The message of a line win.", ("line", "amount")),
    "a_line_pays": CaptionSpec("The same, for a line with no number.", ("amount",)),
    "one_way_pays": CaptionSpec("The message of a win with one way.", ("amount",)),
    "ways_pay": CaptionSpec("The same, with several.", ("ways", "amount")),
    "some_ways_pay": CaptionSpec("The same, where the round does not count them.", ("amount",)),
    "cluster_pays": CaptionSpec("The message of a cluster win.", ("count", "amount")),
    "scatter_pays": CaptionSpec("The message of a scatter win.", ("count", "amount")),
    "multiplied_win": CaptionSpec("A win's message, if it has a multiplier.", ("win", "multiplier")),
    "cascade_win": CaptionSpec("The message between cascades.", ("amount",)),
    "spin_win": CaptionSpec("The message after a spin's wins.", ("amount",)),
    "round_win": CaptionSpec("The message after a round that pays.", ("amount",)),
}

_POPUPS = {
    "big_win": PopupSpec("Big win", ("big_win", "big_win_hold")),
    "bonus_intro": PopupSpec("Free spins intro", ("bonus_intro",)),
    "retrigger": PopupSpec("More free spins", ("retrigger",)),
    "bonus_outro": PopupSpec("Free spins total", ("bonus_outro",)),
    "hold_intro": PopupSpec("Hold and Win intro", ("hold_intro",)),
    "jackpot": PopupSpec("Jackpot", ("jackpot",)),
    "hold_outro": PopupSpec("Hold and Win total", ("hold_outro",)),
}
"""Each has a clip of its name."""

SLOT = Vocabulary(
    phases={**common.OPENING_PHASES, **_REELS, **_RESULTS, **_BONUS, **_MODULES, **common.RECOVERY_PHASE},
    layers=(
        *common.LAYERS,
        *("title", "reels", "under_symbols", "symbols", "over_symbols", "win_labels", common.FOCUS_LAYER),
        *("message", "counter", "multiplier"),
        *("popup_dim", "popup_rays", "popup_plate", "popup_title", "popup_amount"),
    ),
    assets={
        **common.ASSETS,
        **dict.fromkeys(("bonus_background_landscape", "bonus_background_portrait"), "picture"),
        **dict.fromkeys(("symbols", "reel_frame", "cell_glow", "reel_glow", "burst"), "picture"),
        **dict.fromkeys(("panel", "win_rays", "popup_plate"), "picture"),
    },
    clips=(*common.CLIPS, "bonus_background", *REEL_CLIPS, "total_win", *_POPUPS),
    captions={
        **_REEL_CAPTIONS,
        "feature_win": CaptionSpec("The title over a feature's total."),
        "max_win": CaptionSpec("The same, where the total is the most that a round can pay."),
    },
    popups=_POPUPS,
    popup_layers={f"popup_{part}": part for part in ("plate", "title", "amount")},
    needs={
        **common.NEEDS,
        "symbols": Need("symbols", (*_REELS, "no_win", "line_win", "bonus_trigger", "respin")),
        "over_symbols": Need("reel's glow and the win lines", ("anticipation", "line_win")),
        "win_labels": Need("amounts won", ("line_win", "total_win")),
        "counter": Need("count of spins", ("free_spin_rest", "respin")),
        "multiplier": Need("multiplier", ("modifier",)),
    },
)
