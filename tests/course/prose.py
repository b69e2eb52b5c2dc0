"""Reading figures out of a question or a chapter."""

import re


def numbers_in(text):
    return {float(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)}
