"""Ranking a population."""
