"""The part `game`."""

from studio.flow.part import Part
from studio.project.clips.parameters import MAX_WORDS
from studio.project.flow.values import StepFault
from studio.timeline.log import ServerState


class Game(Part):
    def begin(self, state: ServerState, bet: int) -> None:
        self._first_phase = len(self.show.phases)
        self.show.set_tier(None)

    def do_judge(self, win: int, bet: int, from_wager: bool) -> None:
        show = self.show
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
