"""When the model has seen the test data."""
