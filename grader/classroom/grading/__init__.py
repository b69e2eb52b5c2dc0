"""The class run: marking every submission, and the results folder that it writes."""
