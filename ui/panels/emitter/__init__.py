"""The Emitter panel: rows built from field descriptions and a registry of editors."""
