"""The choice of how quickly the stand-in server answers."""

from studio.base.time import from_ms
from ui.playback.programme import Programme
from ui.widgets.chooser import Chooser

_DELAYS = {
    "Answers at once": 0,
    "Answers in 0.3 s": from_ms(300),
    "Answers in 2 s": from_ms(2000),
    "Answers in 6 s": from_ms(6000),
}


class AnswerDelayBox(Chooser):
    def __init__(self, programme: Programme, name: str) -> None:
        super().__init__(name)
        self.setToolTip("How quickly the stand-in server answers")
        self.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self._programme = programme
        self.addItems(list(_DELAYS))
        self.textActivated.connect(lambda text: programme.set_answer_delay(_DELAYS[text]))
        programme.changed.connect(self._follow)

    def _follow(self) -> None:
        for text, delay in _DELAYS.items():
            if delay == self._programme.faults.answer_delay:
                self.setCurrentText(text)
