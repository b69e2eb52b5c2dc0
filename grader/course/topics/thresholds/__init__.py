"""Thresholds and rare events."""
