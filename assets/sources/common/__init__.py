"""The art and sounds that every sample game has."""
