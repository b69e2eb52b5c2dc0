"""Evaluating numeric predictions."""
