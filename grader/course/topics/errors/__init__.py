"""MAE versus RMSE."""
