"""Check the layout and figures of the R output in the questions against what R really prints.

python scripts/check_r_output.py

It needs Rscript with rpart, caret, e1071, glmnet and randomForest: on Debian, the packages
r-base-core and r-cran-NAME, in lowercase. Nothing else in the project uses R.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from grader import course
from grader.course import drawing
from grader.course.parts.r_output import SKIPPED
from grader.course.topics.choosing import questions as choosing
from grader.course.topics.tuning import questions as tuning
from grader.course.topics.validation.cp_tables import Tree
from grader.marking import Question

ROOT = Path(__file__).parents[1]
DRAWS = 200
NEXT = "=== next ==="


def call(function: str, arguments: Mapping[str, Any]) -> str:
    """A call in R."""

    def value(each: object) -> str:
        return f"c({', '.join(map(value, each))})" if isinstance(each, list | tuple) else repr(each)

    return f"{function}({', '.join(f'{name} = {value(v)}' for name, v in arguments.items())})"


def tree(givens: dict[str, Any]) -> str:
    return call("show_tree", asdict(TypeAdapter(Tree).validate_python(givens).table))


def matrix(givens: dict[str, Any]) -> str:
    counts = {cell: givens[cell] for cell in ("tp", "fn", "fp", "tn")}
    return call("show_matrix", counts | ({"positive": "1"} if givens["positive_class"] else {}))


def deletions(givens: dict[str, Any]) -> str:
    return call("show_deletions", {name: givens[name] for name in ("region_df", "deviances")})


def summaries(givens: dict[str, Any]) -> str:
    return call("show_summaries", {name: v for name, v in givens.items() if name != "setting"})


# For each type that shows R output, the R code that prints a draw's figures.
PRINTERS: dict[str, Callable[[dict[str, Any]], str]] = {
    "reading-a-cp-table": tree,
    "reading-caret": matrix,
    "reading-drop1": deletions,
    "reading-two-summaries": summaries,
    "reading-a-forest": partial(call, "show_forest"),
    "reading-step": partial(call, "show_step"),
    "likelihood-ratio-test": partial(call, "show_anova"),
    "lasso-or-ridge": partial(call, "show_coefficients"),
}
# The chapters' questions whose output is made up, as the type and its givens.
FIXED = {
    "reading-a-forest": tuning.HAIL,
    "reading-step": choosing.SURRENDERS,
    "likelihood-ratio-test": choosing.BORROWERS,
    "lasso-or-ridge": choosing.RENEWALS,
}


def excerpts(question: Question) -> list[str]:
    blocks = re.findall(r"```\n(.*?)```", question.givens, re.DOTALL)
    return [piece.strip("\n") for block in blocks for piece in block.split(SKIPPED)]


def printed(calls: list[str]) -> list[str]:
    """The chapters' output, and then that of each call, without spaces at the ends of lines."""
    fixed = (PRINTERS[name](asdict(givens)) for name, givens in FIXED.items())
    chapters = ['source("scripts/r_output.R")', *fixed]
    code = f'\ncat("{NEXT}\\n")\n'.join(["\n".join(chapters), *calls])
    output = subprocess.check_output(["Rscript", "-"], input=code, cwd=ROOT, text=True)
    return re.sub(r" +\n", "\n", output).split(NEXT)


def main() -> int:
    if shutil.which("Rscript") is None:
        sys.exit(f"Rscript was not found.\n\n{__doc__}")
    showing = [name for name in drawing.TYPES if excerpts(drawing.draw(name, 0))]
    draws = [(name, seed) for name in showing for seed in range(DRAWS)]
    real, *made_up = printed([PRINTERS[name](drawing.draw_givens(name, s)) for name, s in draws])
    pairs = [(question, real) for question in course.questions().values()]
    pairs += zip((drawing.draw(*draw) for draw in draws), made_up, strict=True)
    checks = [(each.id, text, output) for each, output in pairs for text in excerpts(each)]
    wrong = [(name, text, output) for name, text, output in checks if f"\n{text}\n" not in output]
    for name, text, output in wrong[:3]:
        print(f"{name} shows:\n{text}\n\nR prints:\n{output}")
    print(f"{len(checks) - len(wrong)} of {len(checks)} excerpts match R.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
