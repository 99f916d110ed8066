"""Winstage 0.1 saved no `place`, and knew a library preset's by its description. These never change."""

PLACE_BY_DESCRIPTION = {
    "Spinning coins drop to the floor, bounce and settle.": "floor",
    "A jet of coins rises and falls back on both sides.": "bottom",
    "Coins fall across the whole stage, the larger ones in front.": "top",
    "Coins lift off and swoop into the balance meter.": "balance",
    "One explosion of coins in every direction.": "centre",
    "For a big win: a wall of coins, near and far, is thrown up across the stage.": "bottom",
    "Points of light flare and die.": "centre",
    "Shells burst one after another, each in its own place and colour.": "centre",
    "Embers drift up and burn out.": "bottom",
    "Cut stones tumble down across the whole stage.": "top",
    "Gold stars fly out in waves.": "centre",
    "A comet of light flies in a ring and leaves a glittering trail.": "centre",
    "Sparks crackle round a frame of 150 by 430 px, the size of a reel.": "centre",
}
