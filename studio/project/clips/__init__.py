"""`clips/NAME.json`: what an effect looks and sounds like."""
