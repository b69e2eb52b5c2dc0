"""Our additions to nbgrader. Courses name these classes in nbgrader_config.py, so they stay."""

from grader.classroom.nbgrader.blanking import BlankAnswers
from grader.classroom.nbgrader.marking import MarkAnswers, SaveGrades
from grader.classroom.nbgrader.repair import MendCells, NotebookReader

__all__ = ["BlankAnswers", "MarkAnswers", "MendCells", "NotebookReader", "SaveGrades"]
