"""Bias, R² and residuals."""
