"""Two metrics, two winners."""
