"""What any game can do."""

from studio.project.flow.parts.spec import ActionSpec, Argument, PartSpec

PART = PartSpec(
    "Game",
    "What every game has.",
    {
        "judge": ActionSpec(
            "Says which win the next phases are about. Cue rows can then depend on its tier.",
            {
                "win": Argument("money", "The amount won."),
                "bet": Argument("money", "What its tier is a multiple of.", "bet"),
                "from_wager": Argument("flag", "It also holds for the round's phases so far.", False),
            },
        ),
        "notice": ActionSpec(
            "Tells whoever plays the round of something that is not presented.",
            {"words": Argument("text", "What to say.")},
        ),
    },
)
