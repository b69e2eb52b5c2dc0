"""Different targets and units."""
