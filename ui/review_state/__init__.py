"""What Review has open: the references, the chosen one, and the player. It has no widgets."""
