"""Training error, test error and cross-validation."""
