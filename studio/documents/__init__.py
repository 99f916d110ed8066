"""The flow document, and the flowchart that it shares with the flow map."""
