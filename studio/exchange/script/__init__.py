"""JavaScript, TypeScript and JSON as data: parsed, and never run."""
