"""The results folder: which files are ours, and putting a whole run in place."""
