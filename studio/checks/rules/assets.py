"""The project's files can be read, and hold the frames and glyphs that the game asks for."""

from collections import defaultdict

from studio.checks.finding import listed
from studio.checks.rule import STAGE, Findings, fault, rule, told
from studio.play.characters_shown import lacking_glyphs
from studio.play.played_scenarios import scenario_timelines
from studio.project.intake.frame_matching import frames_asked_for
from studio.project.media import Media
from studio.project.project import Project
from studio.timeline.nodes import Art


@rule("unreadable-asset", "assets are missing or unreadable", STAGE)
def unreadable(project: Project, media: Media) -> Findings:
    media.load_all()
    used = project.used_assets()
    for key, problem in media.problems.items():
        path = ("assets", "assets", key)
        message = f"The {project.assets.assets[key].kind} {key}: {told(problem, media)}."
        if key in used:
            yield fault(path, message)
        else:
            yield fault(path, f"{message} Nothing uses it.", severity="warning")


@rule("missing-game-frames", "atlases lack frames that the game asks for", STAGE)
def missing_frames(project: Project, media: Media) -> Findings:
    for key, wanted in _frames_wanted(project).items():
        frames = media.sheet(key).frames
        # A plain image serves for any frame.
        if len(frames) > 1 and (lacking := [name for name in wanted if name and name not in frames]):
            yield fault(
                ("assets", "assets", key), f"{key} has no frame {listed(lacking)}, which the game asks for."
            )


@rule("missing-glyphs", "fonts lack characters that the game shows", STAGE)
def missing_glyphs(project: Project, media: Media) -> Findings:
    for key in project.asset_keys("font"):
        if (font := media.font(key)) and (message := lacking_glyphs(project, key, font)):
            yield fault(("assets", "assets", key), message)


def _frames_wanted(project: Project) -> dict[str, dict[str, None]]:
    wanted: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for key in project.asset_keys("picture"):
        # A slot's symbols are whichever its rounds name, not the sample's.
        if key != "symbols":
            wanted[key] |= dict.fromkeys(frames_asked_for(project, key))
    for timeline in scenario_timelines(project).values():
        for phase in timeline.phases:
            for node in timeline.game_nodes(max(phase.start, phase.end - 1)):
                if isinstance(node.content, Art):
                    wanted[node.content.key][node.content.frame] = None
    return wanted
