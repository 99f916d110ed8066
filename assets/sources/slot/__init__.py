"""The art and sounds of the sample slot, Temple of Stars."""
