"""The errors that the game is told of."""

from typing import NamedTuple


class Kind(NamedTuple):
    status: int
    title: str


ERRORS = {
    "ERR_GEN": Kind(500, "General error"),
    "ERR_MAINTENANCE": Kind(500, "Maintenance"),
    "ERR_IPB": Kind(400, "Balance too low"),
    "ERR_IS": Kind(400, "Session expired"),
    "ERR_VAL": Kind(400, "Invalid request"),
}
NOT_FOUND = "NOT_FOUND"


class ApiError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message
        self.status = 404 if code == NOT_FOUND else ERRORS[code].status
