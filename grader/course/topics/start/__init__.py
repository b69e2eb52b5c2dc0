"""One question, to practice answering."""
