"""Every command of the window. Menus, toolbars and shortcuts all come from this table."""

from ui.commands import Menus
from ui.exchange.commands import preset_commands
from ui.handoff.commands import handoff_commands
from ui.panels.clips.commands import clip_menu
from ui.review.commands import review_commands
from ui.window.frame import Frame
from ui.window.menus.edit import edit_menu
from ui.window.menus.file import file_menu
from ui.window.menus.game import game_menu
from ui.window.menus.help import help_menu
from ui.window.menus.transport import transport_menu
from ui.window.menus.view import view_menu
from ui.workbench import Workbench


def command_table(window: Frame, bench: Workbench) -> Menus:
    return {
        "&File": file_menu(window, bench),
        "&Edit": edit_menu(bench),
        "&Preset": preset_commands(window, bench),
        "&Clip": clip_menu(window, bench),
        "&Transport": transport_menu(bench),
        "&Game": game_menu(window, bench),
        "&Review": [*review_commands(window, bench), handoff_commands(window, bench)],
        "&View": view_menu(window, bench),
        "&Help": help_menu(window),
    }
