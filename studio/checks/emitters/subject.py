"""A preset under examination, and short ways to write a finding about it."""

from dataclasses import dataclass
from typing import Any

from studio.checks.finding import Finding, Fix, Severity
from studio.particles.preset import Preset
from studio.project.edits import ValuePath
from studio.project.media import Media
from studio.project.project import Project


@dataclass(frozen=True)
class Subject:
    project: Project
    name: str
    media: Media

    @property
    def preset(self) -> Preset:
        return self.project.presets[self.name]

    @property
    def config(self) -> dict[str, Any]:
        return self.preset.config

    def path(self, key: str) -> ValuePath:
        """`key` is a part of the preset, or else a key of its config."""
        return ("presets", self.name, *(() if key in Preset.model_fields else ("config",)), key)

    def fix(self, title: str, **values: Any) -> Fix:
        return Fix(title, {self.path(key): value for key, value in values.items()})

    def keep(self, title: str, rule: str) -> Fix:
        """The answer that it is meant, which silences the rule for this preset."""
        return self.fix(title, accepted=[*self.preset.accepted, rule])

    def finding(
        self, rule: str, key: str, message: str, *fixes: Fix, severity: Severity = "warning"
    ) -> Finding:
        return Finding(rule, severity, self.path(key), message, fixes)
