"""How far ahead a request asks a forecast to look."""

from datetime import date
from typing import Annotated

from django.http import QueryDict
from pydantic import BaseModel, BeforeValidator

from sprintboard.domain.forecast.reporting import DEFAULT_WEEKS
from sprintboard.web.endpoints import read


class Horizon(BaseModel):
    weeks: int = DEFAULT_WEEKS
    # A form sends an empty field as ''.
    by: Annotated[date | None, BeforeValidator(lambda text: text or None)] = None


def read_horizon(query: QueryDict) -> Horizon:
    return read(Horizon, query.dict())
