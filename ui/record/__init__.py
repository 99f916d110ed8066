"""The Record workspace: play by hand with a live log, markers, and saved rounds that replay."""
