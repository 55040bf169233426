"""A number with its noun."""

COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight")


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "hand"), counted(2_000, "hand")
    ('1 hand', '2,000 hands')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
