"""The sample art and sounds, and the sources that they are built from."""
