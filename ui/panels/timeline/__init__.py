"""The timeline: phases, animations, emitters and sounds under a ruler, where dragging retimes them."""
