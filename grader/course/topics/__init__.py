"""One module for each lab. Each declares a `LAB`."""
