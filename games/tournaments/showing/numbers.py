"""Points are exact fractions, which people read as decimals."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from django.utils.formats import get_format


def written(points: Fraction, places: int = 2) -> str:
    """Gives "2", "1.5" or "0.33", with the decimal mark of the active language."""
    exact = Decimal(points.numerator) / points.denominator
    rounded = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP).normalize()
    return f"{rounded:f}".replace(".", get_format("DECIMAL_SEPARATOR"))
