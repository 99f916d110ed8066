class Watch:
    """A time source that moves only when a test moves it."""

    time = 123_456_789

    def __call__(self):
        return self.time
