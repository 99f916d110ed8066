"""The things that the clip library draws."""
