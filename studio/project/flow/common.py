"""What every game has: an opening, a ready state and a HUD."""

from studio.project.assets import AssetKind
from studio.project.flow.vocabulary import DurationSpec, Need, PhaseSpec

OPENING_PHASES = {
    "splash": PhaseSpec(
        "The logo appears.",
        {
            "show_ms": DurationSpec("How long the logo shows."),
            "enter_ms": DurationSpec("The logo grows into place."),
        },
        clips=("splash",),
    ),
    "loading": PhaseSpec(
        "Assets load and the session opens.",
        {"show_ms": DurationSpec("The progress bar fills.")},
        clips=("loading",),
    ),
    "ready": PhaseSpec(
        "The game waits for the player.",
        {"pause_ms": DurationSpec("How long a scenario rests here before and after its round.")},
        waits=True,
    ),
}

PLACEHOLDER, PAUSE = "placeholder", "pause_ms"
THINKING = DurationSpec("How long a scenario thinks before each press.", fast=True)

CLOSING_PHASES = {
    PLACEHOLDER: PhaseSpec(
        "The round holds something that the flow does not present yet.",
        {"show_ms": DurationSpec("How long its name and fields are shown.", usual_ms=2000)},
    ),
    "recovery": PhaseSpec(
        "The connection was lost, and the game reads the server's receipt.",
        {"least_ms": DurationSpec("The shortest time for which it says so.")},
        waits=True,
    ),
}
BUILT_IN_PHASES = OPENING_PHASES | CLOSING_PHASES

MARKET_WAIT = "market_wait"
"""Makes a short game last as long as its market asks. It is in no vocabulary, and has no timing row."""

FOCUS_LAYER = "focus"
"""An emitter anchored on this layer plays wherever its phase is looking, such as at an anticipating reel."""

LAYERS = ("background", "curtain", "logo", "hud_bar", "bet", "win", "balance", "stake", "play_button")

CLIPS = ("background", "splash", "loading", "hud", "press_prompt", "recovery")

NEEDS = {
    "logo": Need("logo and its messages", ("splash", "loading", "recovery")),
    "play_button": Need("play button", ("ready",)),
}

ASSETS: dict[str, AssetKind] = {
    "background_landscape": "picture",
    "background_portrait": "picture",
    "logo": "picture",
    "hud_bar": "picture",
    "meter": "picture",
    "button": "picture",
    "small_button": "picture",
    "display_font": "font",
}
