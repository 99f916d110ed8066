"""Recordings of a build whose timing is known: a capture of an edited project, spoiled by FFmpeg."""

from dataclasses import dataclass

from studio.base.time import from_ms, to_ms
from studio.build_comparison.comparing import compare_build
from studio.capture.job import CaptureJob
from studio.flow.build import build_timeline
from studio.project.edits import edited
from studio.references.record import Recipe
from studio.references.replay import Anchor, Replay, Span
from tests.ffmpeg import ffmpeg
from tests.referencing import recorded, render
from tests.samples import take_of


def retimed(project, durations):
    """`durations` are such as `{"flop.rest_ms": 500}`."""
    paths = {key: ("timing", "phases", *key.replace(".", ".durations.").split(".")) for key in durations}
    return edited(project, {paths[key]: ms for key, ms in durations.items()})


@dataclass(frozen=True)
class Build:
    """A clean capture, with the true times in it, in milliseconds."""

    path: object
    phases: dict
    sounds: list
    end_ms: float


def build(root, project, scenario, path, first_ms=-900, last_ms=None, seed=77, size=(480, 270), fps=60):
    """`first_ms` and `last_ms` count from the press. It needs the `qapp` fixture."""
    take = take_of(project, scenario, seed=seed)
    timeline = build_timeline(project, take)
    start = timeline.wagers[0] + from_ms(first_ms)
    end = timeline.end + from_ms(500) if last_ms is None else timeline.wagers[0] + from_ms(last_ms)
    render(CaptureJob(root, project, take, start, end, fps, size, path))
    phases = {phase.path: to_ms(phase.start - start) for phase in timeline.phases}
    sounds = [(cue.key, to_ms(cue.start - start)) for cue in timeline.sounds]
    return Build(path, phases, sounds, to_ms(end - start))


@dataclass(frozen=True)
class Screen:
    """What a screen recorder does to a game."""

    size: tuple = (640, 400)
    game: tuple = (70, 90, 512, 288)
    """Left, top, width and height."""
    fps: int = 30
    variable: bool = False
    """A frame is written only when the screen changes."""
    crf: int = 28
    lead_ms: int = 0
    lead: str = "clone"
    """The first frame held, or `add` for black."""
    sound: bool = True
    hiss: float = 0.003

    @property
    def frame_ms(self):
        return 1000 / self.fps

    def record(self, source, path):
        (width, height), (left, top, across, down) = self.size, self.game
        picture = [
            f"tpad=start_duration={self.lead_ms}ms:start_mode={self.lead}",
            f"fps={self.fps}:round=up",
            f"scale={across}:{down}",
            f"pad={width}:{height}:{left}:{top}:0x303134",
            *_browser(top),
            *(["mpdecimate=hi=256:lo=128"] if self.variable else []),
        ]
        sound = f"adelay={self.lead_ms}:all=1,volume=0.6,aeval='val(ch)+{self.hiss}*(2*random(0)-1)':c=same"
        if str(path).endswith(".webm"):
            codec = "-c:v", "libvpx", "-deadline", "realtime", "-cpu-used", "8", "-b:v", "1500k"
        else:
            codec = "-c:v", "libx264", "-preset", "veryfast", "-crf", str(self.crf), "-b:a", "64k"
        heard = ("-af", sound) if self.sound else ("-an",)
        ffmpeg("-i", source, "-vf", ",".join(picture), "-fps_mode", "vfr", *heard, *codec, path)
        return path


def _browser(top):
    """A tab strip and an address bar, in the room above the game."""
    if top < 16:
        return []
    boxes = [("0", 0, "iw", top, "0xdee1e6"), ("iw/8", top // 2, "iw*3/4", top // 3, "white")]
    boxes += [(f"iw*{tab}/6+8", 2, "iw/7", top // 3, "0x9aa0a6") for tab in range(4)]
    return [f"drawbox={x}:{y}:{w}:{h}:{colour}:t=fill" for x, y, w, h, colour in boxes]


def random_screen(random, heights=(360, 400, 480)):
    height = random.choice(heights)
    width = round(height * random.choice((4 / 3, 1.6, 16 / 9)) / 2) * 2
    across = round(min(width, height * 16 / 9) * random.uniform(0.55, 0.95) / 2) * 2
    down = round(across * 9 / 32) * 2
    left, top = (2 * random.randint(0, room // 2) for room in (width - across, height - down))
    return Screen(
        (width, height),
        (left, top, across, down),
        random.choice((24, 25, 30, 30, 50, 60)),
        random.random() < 0.3,
        random.randint(22, 32),
        random.randrange(0, 2000, 50),
        random.choice(("clone", "add")),
        random.random() < 0.7,
    )


def random_durations(random, project, scenario, count):
    """`count` of the durations that the round uses, each made clearly longer or shorter."""
    played = build_timeline(project, take_of(project, scenario)).phases
    names = dict.fromkeys(phase.name for phase in played if phase.start >= 0 and phase.name != "ready")
    rows = [(name, *row) for name in names for row in project.timing.of(name).durations.items()]
    chosen = random.sample(rows, min(count, len(rows)))
    return {f"{name}.{key}": round(ms * random.choice((0.6, 0.8, 1.25, 1.6))) for name, key, ms in chosen}


def reference_of(root, project, scenario, first=None, last=None, make=recorded, **options):
    """Of the phases from `first` to `last`, or of the round. Comparing never reads the capture's own file."""
    span = Span(start=Anchor(phase=first, edge="start"), end=Anchor(phase=last or first, edge="end"))
    replay = Replay.of(project, take_of(project, scenario), scenario)
    return make(root, project, Recipe(replay=replay, span=span, **options))


def compared(root, reference, video, tolerance_ms=100):
    """It needs the `qapp` fixture."""
    from ui.drawing.renderer import StageRenderer

    return compare_build(root, reference.version(), video, tolerance_ms, StageRenderer, lambda *_: None)


def errors_in_frames(result, truth, screen):
    """How far each time that was told is from the truth, by name."""
    start = truth.phases[result.phases[0].name]
    errors = {"offset": result.offset_ms - start - screen.lead_ms}
    errors |= {
        each.name: each.found_ms - (truth.phases[each.name] - start)
        for each in result.phases
        if each.found_ms is not None
    }
    for key in {each.name for each in result.sounds}:
        found = [each.found_ms for each in result.sounds if each.name == key]
        true = [ms - start for name, ms in truth.sounds if name == key and ms >= start]
        for number, ms in enumerate(found):
            if ms is not None:
                # A wheel that turns for longer passes more pegs, so they cannot be told by their number.
                rivals = [true[number]] if len(true) == len(found) else true
                errors[f"{key} {number + 1}"] = min((ms - each for each in rivals), key=abs)
    return {name: abs(ms) / screen.frame_ms for name, ms in errors.items()}
