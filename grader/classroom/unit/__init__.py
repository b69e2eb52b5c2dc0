"""`grader report`: several graded assignments together, to show who needs help and with what."""
