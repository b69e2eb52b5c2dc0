"""What is kept on disk: keys, results, manual grades, and the results folder."""
