"""Pictures of many draws, to see that each graph is plain to the eye. No key is shown.

python -m scripts.contact_sheet TYPE_OR_QUESTION ... [--draws 10] [--whole] [--out FOLDER]
"""

import argparse
from pathlib import Path

import grader
from grader import course
from grader.apps.page.graphs import GRAPH
from grader.apps.page.pages import markdown
from tests.browser import chromium_page

SHEET = '<body style="font: 15px sans-serif; display: grid; gap: 8px; grid-template-columns: {}">'


def prompts(name: str, seeds: range) -> dict[str, str]:
    if name in grader.question_types():
        return {f"{name} {seed}": grader.draw(name, seed).prompt for seed in seeds}
    return {name: course.question(name).prompt}


def sheet(shown: dict[str, str], whole: bool) -> str:
    """The whole prompts, or only their graphs."""
    boxes = []
    for label, prompt in shown.items():
        texts = [prompt] if whole else [found[0] for found in GRAPH.finditer(prompt)]
        boxes += [f"<div><b>{label}</b>{markdown(text)}</div>" for text in texts]
    return SHEET.format(f"repeat({2 if whole else 5}, minmax(0, 1fr))") + "".join(boxes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+")
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--whole", action="store_true", help="show the whole prompt")
    parser.add_argument("--out", type=Path, default=Path("build/sheets"))
    asked = parser.parse_args()
    with chromium_page(viewport={"width": 1680, "height": 200}) as page:
        for name in asked.names:
            seeds = range(asked.first, asked.first + asked.draws)
            page.set_content(sheet(prompts(name, seeds), asked.whole))
            page.screenshot(path=asked.out / f"{name}.png", full_page=True)
            print(asked.out / f"{name}.png")
