"""Overfitting, pruning and reading R output."""
