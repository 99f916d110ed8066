"""What is drawn over the stage to edit it by. None of it reaches a capture."""
