"""The product without a screen. Nothing here imports Qt."""
