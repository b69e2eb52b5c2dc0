"""What must match."""
