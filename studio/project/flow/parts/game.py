"""What any game can do."""

from studio.project.flow.parts.spec import ActionSpec, Argument, PartSpec

PART = PartSpec(
    "Game",
    "What every game has.",
    {
        "judge": ActionSpec(
            "Says which win the next phases are about. Cue rows can then depend on its tier and return.",
            {
                "win": Argument("money", "The amount won."),
                "bet": Argument("money", "What its tier is a multiple of.", "bet"),
                "from_wager": Argument("flag", "It also holds for the round's phases so far.", False),
                "shown": Argument("money", "What was won before it, towards the stake.", "win_meter"),
            },
        ),
        "await_loop": ActionSpec(
            "Waits until a clip that stays comes to a point of its loop, where another can take over.",
            {
                "clip": Argument("clip", "It is playing, and has a section that loops."),
                "share": Argument("number", "How far through the loop: 0 is its start, and 0.5 halfway.", 0),
            },
            waits=True,
        ),
        "notice": ActionSpec(
            "Tells whoever plays the round of something that is not presented.",
            {"words": Argument("text", "What to say.")},
        ),
    },
)
