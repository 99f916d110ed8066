"""What the game's meters show in the window."""

from studio.flow.hud import read_meters


def meters(studio):
    return read_meters(studio.window.stage.renderer.scene.nodes, studio.project.settings.currency)
