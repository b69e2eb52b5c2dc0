"""Likelihood, AIC and deviance."""
