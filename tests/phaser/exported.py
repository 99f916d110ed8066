"""Exported modules, imported unchanged into real Phaser."""

import base64
import json

from studio.project.edits import edited
from tests.samples import sample

AWKWARD_TEXT = "it's \"*/ ${x} `\\ </script>\n```\n\u2028@ts-nocheck {{ 7 }} 🪙\0"

# Gives a script `module`, and the texture of `atlas`.
LOAD = """
  if (!window.mapped) {
    window.mapped = true;
    const imports = { phaser: 'data:text/javascript,export const { Geom } = window.Phaser;' };
    const map = { type: 'importmap', textContent: JSON.stringify({ imports }) };
    document.head.append(Object.assign(document.createElement('script'), map));
    scene.textures.remove('coins');
  }
  const module = await import(`data:text/javascript;charset=utf-8,${encodeURIComponent(job.source)}`);
  if (!scene.textures.exists(module.preset.texture)) {
    const image = Object.assign(new Image(), { src: job.image });
    await image.decode();
    scene.textures.addAtlas(module.preset.texture, image, job.atlas);
  }
  for (const key of scene.anims.anims.keys()) scene.anims.remove(key);
"""


def playing(preset, project=None):
    """The card sample, with `preset` in the place of its coin spill."""
    return edited(project or sample(), {("presets", "coin_spill"): preset})


def texture_of(atlas_file):
    image = base64.b64encode(atlas_file.with_suffix(".png").read_bytes()).decode()
    return {"atlas": json.loads(atlas_file.read_text("utf-8")), "image": f"data:image/png;base64,{image}"}
