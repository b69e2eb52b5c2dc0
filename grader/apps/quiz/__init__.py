"""The quiz: practice, review and mock exams."""
