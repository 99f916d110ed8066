"""The QGraphicsScene that the window and captures both draw with, and the view onto it."""
