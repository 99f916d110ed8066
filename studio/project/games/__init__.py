"""What each template's flow asks of a project: its phases, durations, layers and assets."""
