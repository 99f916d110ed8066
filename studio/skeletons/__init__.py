"""Spine skeletons. They are posed by the user's own Spine runtime, so none of Spine's code is here."""
