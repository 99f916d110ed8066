"""Pictures, atlases and fonts, read into premultiplied pixels."""
