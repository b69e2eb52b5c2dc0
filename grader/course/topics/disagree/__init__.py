"""200 models, ranked two ways."""
