"""The caller, in the JSON API."""

from datetime import date
from typing import Any

from django.http import HttpResponse
from ninja import Field, Router, Schema

from accounts.models import User
from games.models.holiday import days_left
from games.web.api import Request, answer, answers

router = Router()


class Me(Schema):
    name: str
    holiday_until: date | None = Field(description="The date of their return, if they are on holiday.")
    holiday_days_left: int


def shown(user: User) -> dict[str, Any]:
    return {"name": user.name, "holiday_until": user.holiday_until, "holiday_days_left": days_left(user)}


@router.get("/me", response=answers(Me))
def me(request: Request) -> HttpResponse:
    """The owner of the token."""
    return answer(shown(request.auth))
