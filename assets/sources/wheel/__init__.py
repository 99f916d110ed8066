"""The money wheel's art and sounds."""
