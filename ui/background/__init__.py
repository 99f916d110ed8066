"""Work in other threads and processes, which keeps the window free."""
