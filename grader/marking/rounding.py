"""Numbers rounded as people round them by hand."""

from decimal import ROUND_HALF_UP, Decimal


def settled(value: float) -> Decimal:
    """The decimal that a computed float stands for: 0.1 + 0.2 is exactly 0.3."""
    return Decimal(f"{round(value, 10) + 0.0:.13g}")


def fixed(value: float | None, decimals: int, *, commas: bool = True) -> str:
    """A value rounded as by hand, halves away from zero. None is 0/0."""
    if value is None:
        return "undefined"
    rounded = settled(value).quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP) + 0
    return f"{rounded:,f}" if commas else f"{rounded:f}"
