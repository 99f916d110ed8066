"""The docks. A panel shows a model and sends edits; it computes nothing."""
