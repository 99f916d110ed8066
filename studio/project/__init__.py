"""A game's files: models, loading, saving and edits."""
