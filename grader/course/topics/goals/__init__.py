"""From business goal to metric."""
