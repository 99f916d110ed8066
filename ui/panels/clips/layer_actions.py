"""What the layer tree does to the open clip. Each action is one undo step."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from studio.presets.emitter_presets import Choice, for_a_clip
from studio.project.changes import clip_layers
from studio.project.changes.clip_layers import LayerEdit
from studio.project.changes.new_layers import emitter_layer
from studio.project.changes.skeleton_layers import skeleton_layer
from studio.project.edits import Changes
from studio.project.names import as_name, usable_name
from studio.project.project import Project
from studio.skeletons.facts import Facts
from studio.timeline.clips.reparenting import moved_in_place
from ui.workbench import Workbench


class LayerActions:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._document, self._editing = bench, bench.document, bench.clip_editing

    def edit(self, text: str, work: Callable[[Project, str], Changes | LayerEdit]) -> bool:
        """`work` is given the project and the open clip's name. Layers that it makes are selected."""
        name = self._editing.name
        if (
            name is None
            or (result := self._document.attempt(partial(work, self._document.project, name))) is None
        ):
            return False
        done = self._document.edit(text, result.changes if isinstance(result, LayerEdit) else result)
        if done and isinstance(result, LayerEdit):
            self._editing.select(result.layers)
        return done

    def add(self, name: str, fields: Mapping[str, Any], needs: Changes | None = None) -> None:
        """`needs` are the changes that bring in its art."""

        def work(project: Project, clip: str) -> LayerEdit:
            added = clip_layers.add_layer(project, clip, name, fields, next(iter(self._editing.layers), None))
            return added._replace(changes={**(needs or {}), **added.changes})

        self.edit(f"Add {name}", work)

    def add_skeleton(self, key: str, facts: Facts | None, needs: Changes | None = None) -> None:
        if facts and (clip := self._editing.clip):
            self.add(key, skeleton_layer(self._document.project, clip, key, facts), needs)

    def add_emitter(self, choice: Choice) -> None:
        document = self._document
        if made := document.attempt(lambda: for_a_clip(document.project, document.media, choice)):
            preset, needs = made
            model = document.project.presets[choice] if isinstance(choice, str) else choice.preset
            self.add(preset, emitter_layer(document.project, preset, model), needs)

    def rename(self, name: str, typed: str) -> None:
        if (new_name := as_name(typed)) and new_name != name:
            self.edit(
                f"Rename {name}",
                lambda project, clip: LayerEdit(
                    clip_layers.rename_layer(project, clip, name, usable_name(typed)), [new_name]
                ),
            )

    def duplicate(self) -> None:
        self._on_selection("Duplicate", clip_layers.duplicate_layers)

    def group(self) -> None:
        self._on_selection("Group", clip_layers.group_layers)

    def delete(self) -> None:
        self._on_selection("Delete", clip_layers.remove_layers)

    def switch(self, name: str, field: str) -> None:
        """Turn `hidden` or `locked` over."""
        if clip := self._editing.clip:
            was = getattr(clip.layers[name], field)
            verb = {"hidden": ("Hide", "Show"), "locked": ("Lock", "Unlock")}[field][was]
            self.edit(f"{verb} {name}", lambda _, clip: {("clips", clip, "layers", name, field): not was})

    def switch_selected(self, field: str) -> None:
        self._document.begin_drag()
        for name in self._editing.layers:
            self.switch(name, field)
        self._document.end_drag()

    def move(self, parent: str | None, behind: str | None) -> None:
        if parent not in self._editing.layers:  # Let go where it was taken up.
            self._on_selection("Move", partial(moved_in_place, parent=parent, behind=behind))

    def step(self, forwards: bool) -> None:
        """Past one sibling."""
        if not (
            (clip := self._editing.clip) and (chosen := clip_layers.outermost(clip, self._editing.layers))
        ):
            return
        parent = clip.layers[edge := chosen[-1 if forwards else 0]].parent
        siblings = [name for name, layer in clip.layers.items() if layer.parent == parent]
        place = max(siblings.index(edge) + (2 if forwards else -1), 0)
        self.move(parent, siblings[place] if place < len(siblings) else None)

    def _on_selection(
        self, verb: str, work: Callable[[Project, str, tuple[str, ...]], Changes | LayerEdit]
    ) -> None:
        if names := self._editing.layers:
            what = names[0] if len(names) == 1 else f"{len(names)} layers"
            self.edit(f"{verb} {what}", lambda project, clip: work(project, clip, names))
