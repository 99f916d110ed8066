"""Where the things that belong to the user, and to no project, are kept."""

from platformdirs import PlatformDirs

USER_FOLDERS = PlatformDirs("Winstage", appauthor=False)
