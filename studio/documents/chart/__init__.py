"""A game's flowchart: one model, from which come its graph, its Mermaid text and its picture."""
