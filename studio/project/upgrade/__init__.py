"""Bringing what an earlier Winstage saved up to date, as plain data: projects, drafts and kept values."""
