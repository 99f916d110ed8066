"""Where logs come from: scenarios, round files and play by hand."""
