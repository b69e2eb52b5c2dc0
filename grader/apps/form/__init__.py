"""A question as a form to fill in, and as notebook cells."""
