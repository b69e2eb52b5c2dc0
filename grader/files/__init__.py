"""Users' tables and notebooks, safe writes, and the error that a user sees."""
