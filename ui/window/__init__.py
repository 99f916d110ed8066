"""The main window: its commands, docks, toolbar and look."""
