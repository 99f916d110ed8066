"""`show.json`, and the runtime and types that go with it into a pack."""
