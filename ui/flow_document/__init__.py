"""The flow document in the window: its command, its preview and the job that writes it."""
