"""What each part offers a flow: its settings, actions, marks and values. `studio.flow` plays them."""
