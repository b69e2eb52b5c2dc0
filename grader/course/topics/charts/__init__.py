"""ROC curves, lift charts, calibration, importance and partial dependence."""
