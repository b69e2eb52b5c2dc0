"""ROC, gain and lift."""
