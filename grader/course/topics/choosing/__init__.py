"""Stepwise selection, the lasso, bias and variance, and which model suits the client."""
