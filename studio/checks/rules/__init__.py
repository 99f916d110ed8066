"""The rules of `winstage check`, by subject. Each module is found without being listed."""
