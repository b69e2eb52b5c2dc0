"""LaTeX formulas as pictures, since Jupyter removes MathML and SVG elements from a notebook."""

import re

FORMULA = re.compile(r"\\\((?P<inline>.+?)\\\)|\\\[(?P<display>.+?)\\\]", re.DOTALL)
