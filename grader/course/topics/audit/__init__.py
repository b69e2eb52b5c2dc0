"""The audit and the scope of a conclusion."""
