"""Drawing an emitter's particles into one layer of pixels, as Phaser's WebGL renderer would."""
