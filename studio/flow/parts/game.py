"""What any game can do. Every flow has this part."""

from studio.flow.part import Part
from studio.project.clips.parameters import MAX_WORDS
from studio.project.flow.parts.spec import ActionSpec, Argument, PartSpec
from studio.project.flow.values import StepFault
from studio.timeline.log import ServerState, payout_of, stake_of


class Game(Part):
    _stake: int | None
    """None until the server has settled the round."""

    def begin(self, state: ServerState, bet: int) -> None:
        self._first_phase = len(self.show.phases)
        self._payout, self._stake = 0, None
        self.show.at_or_below_stake = None
        self.show.set_tier(None)

    def answered(self, state: ServerState) -> None:
        """For a flow that never judges, the whole payout decides."""
        self._payout, self._stake = payout_of(state), stake_of(state)
        if self._stake is not None:
            show, phase = self.show, self.show.current
            show.at_or_below_stake = phase.at_or_below_stake = self._payout <= self._stake
            if phase.tier is None:
                phase.tier_known_at = show.now

    def do_judge(self, win: int, bet: int, from_wager: bool, shown: int) -> None:
        show = self.show
        if self._stake is not None:
            # By the return so far, or a feature's first win would give away how the round ends.
            show.at_or_below_stake = min(shown + win, self._payout) <= self._stake
        waiting = show.phases[self._first_phase :] if from_wager else []
        # Each phase is told once, or a flow that judged often would cost the square of its length.
        self._first_phase += len(waiting)
        show.set_tier(show.project.settings.big_win.tier_of(win, bet), waiting, win, bet)

    def do_await_loop(self, clip: str, share: float) -> None:
        if not ((staying := self.scene.staying(clip)) and staying.clip.looping):
            raise StepFault(f"clip: {clip} is not staying on the stage, or has no section that loops")
        self.scene.play(staying.until_in_loop(share, self.show.now))

    def do_notice(self, words: str) -> None:
        self.show.notices.append(" ".join(words[:MAX_WORDS].split()))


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
    player=Game,
)
