"""The card under an answer, the rubric, and the score that ends a chapter."""
