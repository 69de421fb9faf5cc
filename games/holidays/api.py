from datetime import date

from django.http import HttpResponse
from ninja import Field, Router

from games.holidays import booking
from games.players import me
from games.tables.api.schemas import Body
from games.web.api import Request, answer, answers

router = Router()


class Return(Body):
    until: date | None = Field(strict=False, description="The date of return, or null to come back now.")


@router.post("/me/holiday", response=answers(me.Me))
def holiday(request: Request, body: Return) -> HttpResponse:
    """Stops the caller's own clock in their matches by correspondence, or lets it run again."""
    user = booking.go(request.auth.pk, body.until) if body.until else booking.come_back(request.auth.pk)
    return answer(me.shown(user))
