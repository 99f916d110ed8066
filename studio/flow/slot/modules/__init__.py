"""The feature modules. Each is one file, which a project switches on or off."""
