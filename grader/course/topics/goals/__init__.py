"""Costs, profit and choosing a metric."""
