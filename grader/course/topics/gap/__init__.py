"""Confidence intervals and statistical significance."""
