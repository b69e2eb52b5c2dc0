"""The questions: a file for each chapter, `parts/` for what they share, `drawn/` for the types."""

from grader.course.chapters import CHAPTERS, Chapter, chapter, question, questions

__all__ = ["CHAPTERS", "Chapter", "chapter", "question", "questions"]
