"""The Assets dock, and bringing an artist's files into the project."""
