"""The page for grading manually."""
