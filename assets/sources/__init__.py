"""The programs that draw and synthesise the sample assets. `python -m assets.sources` runs them."""
