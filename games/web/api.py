"""The API's manners: tokens, JSON, and errors."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from accounts import limits
from accounts.models import Token, User
from accounts.refusals import Refusal


class Request(HttpRequest):
    auth: User


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = Token.objects.owner_of(token.strip())
        # Here, so that no call that changes something can be without a limit.
        if user and request.method == "POST":
            limits.MOVES.spend(user.pk)
        return user


class StrictParser(Parser):
    """Python's own parser lets NaN and lone surrogates through, which no database stores."""

    def parse_body(self, request: HttpRequest) -> Any:
        return msgspec.json.decode(request.body)


class Error(Schema):
    error: str
    message: str


def answers(shape: Any, status: int = 200) -> dict[Any, Any]:
    return {status: shape, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Error}


def answer(data: object, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    headers = {"Cache-Control": "no-store", **(headers or {})}
    return HttpResponse(msgspec.json.encode(data), "application/json", status, headers=headers)


def _error(status: int, code: str, message: str) -> HttpResponse:
    return answer({"error": code, "message": message}, status)


# No docs page: django-ninja's loads its scripts from another site.
api = NinjaAPI(title="Tablée", version="1", auth=Bearer(), parser=StrictParser(), docs_url=None)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return answer({"error": refusal.code, "message": refusal.message}, refusal.status, refusal.headers)


@api.exception_handler(AuthenticationError)
def _no_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = _error(401, "unauthorized", _("Send a valid API token, as “Authorization: Bearer TOKEN”."))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
def _not_json(request: HttpRequest, error: HttpError) -> HttpResponse:
    return _error(400, "not_json", _("The body is not JSON."))


@api.exception_handler(ValidationError)
def _not_valid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fault = error.errors[0]
    # The place starts with where django-ninja looked, and for a body with the argument's name.
    source, *place = fault["loc"]
    field = ".".join(map(str, place[1:] if source == "body" else place)) or source
    return _error(422, "not_valid", _fault_in_words(fault["type"], field))


def _fault_in_words(kind: str, field: str) -> str:
    """pydantic's own sentences are in English only."""
    if kind == "missing":
        return _("%(field)s is missing.") % {"field": field}
    if kind == "extra_forbidden":
        return _("%(field)s is not a field of this call.") % {"field": field}
    return _("%(field)s is not valid. /api/v1/openapi.json says what it may be.") % {"field": field}
