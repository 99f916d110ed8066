"""A tester who presses at random, on a clock that the test moves."""

import random
from itertools import count

from studio.audio.samples import SAMPLE
from studio.base.errors import InputError
from studio.base.time import MS, SECOND
from studio.flow.hud import BET_ON, PLAY
from studio.play.dealers import Dealer
from studio.play.forced_rounds import choices
from studio.play.houses import open_house
from studio.project.media import Media
from studio.project.settings import TEMPLATES
from studio.recordings.recording import open_recording
from studio.recordings.saving import save_recording
from studio.recordings.session import Session
from studio.references.content_hashes import asset_hashes
from studio.timeline.log import Answer, Drop, Press, Skip, Switch, Switches, Take
from tests.samples import sample, sample_root

MEDIA = {name: Media(sample_root(name), sample(name).assets.assets) for name in TEMPLATES}


class Visit:
    def __init__(self, project, seed):
        self.project, self.random, self.now = project, random.Random(seed), 0
        self.root, self.clips = sample_root(project.settings.template), MEDIA[project.settings.template].sound
        self.house, self.tokens = open_house(Dealer(lambda: project), (), seed), count(1)
        self.switches, self.options, self.answers = Switches(), Take(log=(), seed=seed), []
        first = Answer(token=0, state=self.house.server.state)
        self.session = Session(first, self.switches, lambda key: len(self.clips(key)) * SAMPLE)
        self.shown = [(-(10**18), self.session.lay_out(project, self.options, 0))]
        """Each timeline that was on the stage, and from when."""

    def add(self, kind, **fields):
        self.session.add(kind(at=self.now, **fields))
        self.now = self.session.last_at
        self.shown.append((self.now, self.session.lay_out(self.project, self.options, self.now)))

    def wait(self, most_ms):
        self.now += self.random.choice((0, self.random.randrange(most_ms * MS)))

    def play(self, rounds):
        """Until that many have been played out."""
        while len(self.session.rounds) < rounds or getattr(self.house.server.state, "takes_bets", False):
            self.turn()
        return self

    def turn(self):
        self.wait(700)
        self.press()
        for _ in range(self.random.randrange(4)):
            self.wait(2500)
            self.meddle()
        while self.session.timeline.awaited == "dismissal":
            self.now = max(self.now, self.session.timeline.awaited_from)
            self.wait(500)
            self.add(Skip)
        self.now = max(self.now, self.session.timeline.awaited_from)

    def press(self):
        if self.project.reels and self.random.random() < 0.6:
            choice = self.random.choice(choices(self.house.supply.dealer, 100, "")[-1])
            self.house.supply.forced = choice.make()
        try:
            request = self.house.request(self.random.choice((PLAY, f"{BET_ON}0", f"{BET_ON}1")), 100)
        except InputError:
            request = self.house.request(PLAY, 100)
        token, state = next(self.tokens), self.house.server.handle(request)
        self.add(Press, token=token, request=request)
        self.wait(900)
        if self.random.random() < 0.2:
            self.drop()
        else:
            self.add(Answer, token=token, state=state)
            self.answers.append({"token": token, "state": state})

    def drop(self):
        self.add(Drop, token=(token := next(self.tokens)))
        self.now += SECOND
        self.add(Answer, token=token, state=self.house.server.state)

    def meddle(self):
        match self.random.choice(("skip", "skip", "drop", "fast", "mute", "no_effects", "repeat", "marker")):
            case "skip":
                self.add(Skip)
            case "drop":
                self.drop()
            case "repeat":
                if self.answers:
                    self.add(Answer, **self.random.choice(self.answers))
            case "marker":
                self.session.mark(self.now, "look")
            case name:
                self.switches = self.switches.model_copy(update={name: self.random.random() < 0.35})
                self.add(Switch, switches=self.switches)

    def save(self, rounds, path):
        excerpt = self.session.excerpt(self.session.last_rounds(rounds))
        save_recording(self.root, excerpt, asset_hashes(self.root, self.project), path)
        return open_recording(path, self.project)
