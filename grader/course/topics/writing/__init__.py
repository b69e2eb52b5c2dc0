"""Writing for the grader."""
