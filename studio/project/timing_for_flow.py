"""The timing table has a row for each phase of the flow, and in it each duration that the phase uses."""

from studio.project.project import Project
from studio.project.timing import PhaseTiming, Timing


def timing_for_flow(project: Project, drops: bool = False) -> Timing:
    """What it lacks has its usual length. With `drops`, it loses what the flow no longer has."""
    timing, specs = project.timing, project.vocabulary.phases
    phases = {name: each for name, each in timing.phases.items() if name in specs or not drops}
    for name, spec in specs.items():
        own = phases.setdefault(name, PhaseTiming())
        durations = {key: ms for key, ms in own.durations.items() if key in spec.durations or not drops}
        durations |= {key: each.usual_ms for key, each in spec.durations.items() if key not in durations}
        if durations != own.durations:
            phases[name] = own.model_copy(update={"durations": durations})
    return timing if phases == timing.phases else timing.model_copy(update={"phases": phases})
