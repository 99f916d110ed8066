"""Play by hand, kept: the session, its log, and the files that replay a part of it."""
