"""The preview: every variant as a student sees it, with its solution."""

import re
from dataclasses import asdict

from grader.apps.form.form import fields_of
from grader.apps.page import render
from grader.apps.page.app import style_of
from grader.apps.page.palette import DARK
from grader.apps.page.pictures import embedded
from grader.classroom.key import Key


def preview_page(key: Key) -> str:
    """Each picture is stored once. The page's script copies it to the variants that share it."""
    style = style_of("apps/form/block")
    page = render(
        "classroom/assign/preview.html",
        key=key,
        style=style,
        dark=asdict(DARK),
        fields_of=fields_of,
    )
    pictures = set(key.pictures.values())
    ids: dict[str, str] = {}

    def once(found: re.Match[str]) -> str:
        if found[1] not in pictures:
            return found[0]
        if found[1] in ids:
            return f' data-copy-of="{ids[found[1]]}"'
        ids[found[1]] = f"picture-{len(ids)}"
        return f'{found[0]} id="{ids[found[1]]}"'

    return re.sub(r' src="(data:[^"]*)"', once, embedded(page, key.pictures))
