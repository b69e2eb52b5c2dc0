"""A made-up class, for trying the grader and for measuring it."""
