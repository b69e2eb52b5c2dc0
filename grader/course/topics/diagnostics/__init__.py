"""Residual plots, Q-Q plots, and choosing a distribution and a link."""
