"""Marking by hand: the stored marks, and the page that gives them."""
