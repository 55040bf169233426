"""Money is a whole number of hundredths, whether of a dollar or of a chip."""

from decimal import Decimal

CHIPS = "chips"
PLAY_MONEY = "play money"
# A club's cash games, whose chips have a value that the history does not give.
CLUB_CHIPS = "club chips"
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


def show_money(hundredths: int, currency: str = CHIPS) -> str:
    """
    >>> show_money(-1250, "USD"), show_money(4000)
    ('-$12.50', '40')
    """
    digits = str(Decimal(abs(hundredths)).scaleb(-2)).removesuffix(".00")
    return f"{'-' if hundredths < 0 else ''}{SIGNS.get(currency, '')}{digits}"


def unit_of(in_limit: bool) -> str:
    """Returns the name of the unit that values and rates are counted in."""
    return "big bets" if in_limit else "big blinds"


def in_bets(amount: float, in_limit: bool = True) -> str:
    """
    >>> in_bets(1), in_bets(2.5, in_limit=False)
    ('1 big bet', '2.5 big blinds')
    """
    digits = f"{amount:,.2f}".rstrip("0").rstrip(".")
    unit = unit_of(in_limit)
    return f"{digits} {unit.removesuffix('s') if digits == '1' else unit}"
