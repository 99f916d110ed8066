"""Amounts are integers in minor units. Only this module turns them into text and back."""

import re
from decimal import Decimal
from functools import lru_cache

from pydantic import Field

from studio.base.errors import InputError
from studio.base.model import Model


@lru_cache(1024)
def _digits(amount: int, decimals: int) -> str:
    return f"{Decimal(amount).scaleb(-decimals):,.{decimals}f}"


class Currency(Model):
    symbol: str = Field("£", max_length=6, pattern=r"^[^\d]*$", title="Symbol")
    decimals: int = Field(2, ge=0, le=8, title="Decimals")
    symbol_after: bool = Field(False, title="Symbol after the amount")

    @property
    def unit(self) -> int:
        """Minor units in 1.00."""
        return int(10**self.decimals)

    def digits(self, amount: int) -> str:
        return _digits(amount, self.decimals)

    def show(self, amount: int) -> str:
        if self.symbol_after:
            return f"{self.digits(amount)} {self.symbol}".rstrip()
        return self.symbol + self.digits(amount)

    def read_shown(self, text: str) -> int:
        """The amount in a text that `show` wrote."""
        return int(re.sub(r"\D", "", text))

    def parse(self, text: str) -> int:
        """An amount as someone typed it. Commas are refused, since 1,500 could be read in two ways."""
        bare = text.strip().removeprefix(self.symbol).removesuffix(self.symbol).strip()
        if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]{0,12})?|\.[0-9]{1,12}", bare):
            raise InputError(f"{text!r} is not an amount; write it with digits and a point, as in 1.50")
        amount = Decimal(bare).scaleb(self.decimals)
        if amount != int(amount):
            raise InputError(f"{text!r} has more than the currency's {self.decimals} decimals")
        return int(amount)
