"""The web edition as students see it: its pages, and the handling of their work."""
