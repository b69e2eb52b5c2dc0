"""Turning results into HTML and text. Everything that goes into a template is escaped."""

from grader.render.pages import markdown, render

__all__ = ["markdown", "render"]
