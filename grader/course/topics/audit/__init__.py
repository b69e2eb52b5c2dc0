"""Five steps, and what you can conclude."""
