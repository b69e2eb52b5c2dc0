"""Studying: answers in a live notebook, the quiz, and progress."""
