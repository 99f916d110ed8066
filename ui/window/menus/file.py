"""The File menu."""

from collections.abc import Callable
from functools import partial

from ui.commands import Command, Groups
from ui.flow_document.commands import flow_document_command
from ui.lazy import Lazy
from ui.panels.rounds.commands import open_rounds_command
from ui.safety import saving
from ui.window import project_files
from ui.window.frame import Frame
from ui.workbench import Workbench


def file_menu(window: Frame, bench: Workbench) -> Groups:
    def later(name: str) -> Callable[[], object]:
        return partial(Lazy(name), window, bench)

    return [
        [
            Command("new", "&New Project…", partial(project_files.new, window, bench), "Ctrl+N", "mdi6.plus"),
            Command(
                "new_from_rounds",
                "New Pro&ject from Rounds…",
                later("ui.window.from_rounds:new_from_rounds"),
                about="Make a project that fits your own game's rounds",
            ),
            Command(
                "open",
                "&Open Project…",
                partial(project_files.open_project, window, bench),
                "Ctrl+O",
                "mdi6.folder-open-outline",
            ),
            open_rounds_command(window, bench),
            *(
                Command(
                    f"sample_{template}",
                    title,
                    partial(project_files.open_sample, window, bench, template),
                    submenu="Open Sa&mple",
                )
                for title, template in project_files.TEMPLATES.items()
            ),
            Command("welcome", "&Welcome", window.welcome_wanted.emit),
        ],
        [
            Command("save", "&Save", partial(saving.save, window, bench), "Ctrl+S"),
            Command("save_as", "Save &As…", partial(saving.save_as, window, bench), "Ctrl+Shift+S"),
        ],
        [
            Command(
                "import_asset", "Import Art or Soun&d…", later("ui.panels.assets.importing:choose_and_import")
            ),
            Command(
                "remove_unused", "Remove &Unused Files…", later("ui.safety.unused_files:remove_unused_files")
            ),
        ],
        [
            Command("capture", "&Capture…", later("ui.capture.dialog:capture_video"), "Ctrl+E", "mdi6.video"),
            Command(
                "capture_frame",
                "Capture &Frame…",
                later("ui.capture.dialog:capture_frame"),
                "Ctrl+Shift+E",
                "mdi6.camera",
            ),
        ],
        [flow_document_command(window, bench)],
        [Command("quit", "&Quit", window.close, "Ctrl+Q")],
    ]
