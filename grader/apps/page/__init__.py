"""Turning results into HTML and text. Everything that goes into a template is escaped."""

from grader.apps.page.pages import markdown, render

__all__ = ["markdown", "render"]
