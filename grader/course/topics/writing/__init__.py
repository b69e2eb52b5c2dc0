"""What earns the points, and a written practice exam."""
