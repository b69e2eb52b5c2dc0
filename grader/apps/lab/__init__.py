"""A lab on screen: its controls and its picture."""
