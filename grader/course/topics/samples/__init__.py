"""Different samples and confusion counts."""
