"""The parts that come with Winstage. Each module or package here is one, of its own name, and has `PART`."""
