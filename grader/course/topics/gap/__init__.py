"""Is the difference real."""
