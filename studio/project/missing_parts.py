"""Without a part, its durations and marks are unknown. Those that the timing table has are taken on trust."""

from dataclasses import replace

from studio.project.flow.vocabulary import DurationSpec, Vocabulary
from studio.project.timing import Timing

_UNKNOWN = DurationSpec("For a part that is not installed.")


def with_trusted_rows(words: Vocabulary, timing: Timing) -> Vocabulary:
    phases, roots = dict(words.phases), timing.roots().values()
    for name in words.lacking_a_part:
        spec = phases[name]
        durations = dict.fromkeys(timing.of(name).durations, _UNKNOWN) | dict(spec.durations)
        hung = {root.mark for root in roots if root.phase == name and not root.clip_mark}
        marks = (*spec.marks, *sorted(hung - {*spec.anchors}))
        phases[name] = replace(spec, durations=durations, marks=marks)
    return replace(words, phases=phases)
