"""When they can be compared, and what each metric rewards."""
