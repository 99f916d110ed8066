"""The document's sections, in our words and with the project's facts."""
