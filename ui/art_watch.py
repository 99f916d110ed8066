"""Notices files that change on disk: the project's own, and the originals that they were copied from."""

import asyncio

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.project.asset_files import Source, is_inside
from studio.project.assets import Asset
from studio.project.intake.asset_changes import asset_path, replacing
from studio.project.intake.importing import import_asset
from studio.project.intake.originals import Original, load_originals, save_originals
from studio.skeletons.facts import Facts
from ui.document import Document

# Asking the disk, unlike waiting to be told, also works on network drives and after a save by rename.
_POLL_S = 0.25


class ArtWatch(QObject):
    changed = Signal()
    """What is read, unreadable or outdated is different."""
    notice = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.outdated: list[str] = []
        """The assets whose originals have changed since they were copied."""
        self._document = document
        self._originals: dict[str, Original] | None = None
        document.opened.connect(self._forget)
        document.saved.connect(self._remember)  # Save As moves the project.

    def original(self, asset: Asset) -> Original | None:
        return (self._originals or {}).get(asset.file)

    async def run(self) -> None:
        document, seen, read = self._document, None, None
        while True:
            media = document.media
            await self._known_originals()
            await asyncio.to_thread(media.load_all)
            reloaded = await asyncio.to_thread(media.reload_changed)
            outdated = await asyncio.to_thread(self._find_outdated)
            if media is not document.media:
                continue
            self.outdated = outdated
            if reloaded:
                document.changed.emit()
            if good := [key for key in reloaded if key not in media.problems]:
                self.notice.emit(f"Reloaded {', '.join(good)}.")
            # Once for each change on disk, so that the update can be undone.
            if (reloaded or read is not media) and document.project.asset_keys("skeleton"):
                await self._follow_skeletons()
            read = media
            if seen != (seen := (media, media.revision, outdated)):
                self.changed.emit()
            await document.next_poll(_POLL_S)

    async def _follow_skeletons(self) -> None:
        from studio.pairing.stills import after_saving_over

        document, media = self._document, self._document.media
        try:
            changes = await asyncio.to_thread(after_saving_over, document.project, media)
        except InputError as error:
            document.refused.emit(str(error))
            return
        if changes and media is document.media:
            document.edit("Update skeletons", changes)

    async def copy_in(self, source: Source, facts: Facts | None = None, **settings: object) -> Asset:
        """The asset for `source`, with these of its fields set, read and ready for the edit that uses it."""
        media, originals = self._document.media, await self._known_originals()
        original = await asyncio.to_thread(Original.of, source)
        asset = (await asyncio.to_thread(import_asset, media.root, source, facts)).model_copy(update=settings)
        await asyncio.to_thread(media.prepare, asset)
        if media is not self._document.media:
            raise asyncio.CancelledError  # Another project was opened meanwhile.
        if not is_inside(media.root, source.path):
            originals[asset.file] = original
            self._remember()
        return asset

    async def update(self, keys: list[str]) -> None:
        """Copy these assets' originals in again. New art is no longer approved."""
        for key in keys:
            old = self._document.project.assets.assets.get(key)
            if old and (original := self.original(old)):
                content = await asyncio.to_thread(original.source.read)
                asset = await self.copy_in(original.source, frame=old.frame, frames=old.frames, grid=old.grid)
                if asset.facts and asset.facts != old.facts:
                    await self._update_skeleton(key, asset)
                elif asset.file != old.file:
                    changes = replacing(self._document.project, self._document.media, key, asset, content)
                    self._document.edit(f"Update {key}", changes)

    async def _update_skeleton(self, key: str, asset: Asset) -> None:
        from studio.pairing.stills import with_new_stills

        project, root = self._document.project, self._document.root
        changes = await asyncio.to_thread(with_new_stills, project, root, {asset_path(key): asset}, [key])
        if root == self._document.root:
            self._document.edit(f"Update {key}", changes)

    async def _known_originals(self) -> dict[str, Original]:
        while self._originals is None:
            root = self._document.root
            loaded = await asyncio.to_thread(load_originals, root)
            if self._originals is None and root == self._document.root:
                self._originals = loaded
        return self._originals

    def _find_outdated(self) -> list[str]:
        assets = self._document.project.assets.assets
        return [key for key, asset in assets.items() if (each := self.original(asset)) and each.has_changed()]

    def _forget(self) -> None:
        self._originals, self.outdated = None, []

    def _remember(self) -> None:
        if self._originals and not self._document.is_sample:
            try:
                save_originals(self._document.root, self._originals)
            except InputError as error:
                self.notice.emit(f"The originals will be watched only until the window closes: {error}")
