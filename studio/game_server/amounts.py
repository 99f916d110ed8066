"""A project's money as Stake Engine's interface counts it."""

from studio.base.money import Currency

UNIT = 1_000_000
"""1.00, in every call and answer."""
_CODES = {"€": "EUR", "¥": "JPY", "₹": "INR", "₩": "KRW", "₺": "TRY", "R$": "BRL", "CA$": "CAD", "zł": "PLN"}


def in_millionths(amount: int, currency: Currency) -> int:
    return amount * UNIT // currency.unit


def shown(millionths: int) -> str:
    """With two decimals, or as many more as it needs."""
    whole, part = divmod(millionths, UNIT)
    return f"{whole:,}.{f'{part:06}'.rstrip('0'):0<2}"


def currency_code(currency: Currency) -> str:
    """Stake Engine has no pounds, among others. Those are dollars here, amount for amount."""
    return _CODES.get(currency.symbol.strip(), "USD")
