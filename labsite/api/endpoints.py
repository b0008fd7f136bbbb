"""What every endpoint is made of: a scoped look-up, a paged list, a file, a POST that acts once."""

from collections.abc import Callable
from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Field, Serializer

from accounts.models import KeyedRequest, Role, User
from audit.models import Scoped
from common.errors import Refusal
from evaluations.models import Commission
from jobs.models import Operation
from labsite.api import idempotency
from labsite.api.bodies import Input
from labsite.api.errors import Problem
from scoring.history import Evaluation

Method = Callable[..., Any]
_KEY = OpenApiParameter(
    idempotency.HEADER,
    location=OpenApiParameter.HEADER,
    required=True,
    description="New for each action, such as a UUID. The same again gives the first answer.",
)


class Pages(LimitOffsetPagination):
    default_limit = 100
    max_limit = 500


class Endpoint(GenericAPIView):
    """`queryset` holds the object that the path's `id` names."""

    pagination_class = Pages
    keyed: KeyedRequest

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # Whatever `Accept` says: a download is not JSON, and all else is.
        return super().perform_content_negotiation(request, force=True)

    def visible(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return cast(Scoped[Any], rows).visible_to(self.actor)

    def named(self, id: object) -> Any:
        return get_object_or_404(self.visible(self.get_queryset()), pk=id)

    def confirmed(self) -> None:
        """Called once the token's person has given their password."""

    def page(self, rows: Any) -> list[Any]:
        return list(self.paginate_queryset(rows) or ())

    def arguments(self, id: object, roles: tuple[Role, ...]) -> list[Any]:
        """The object first, so that another client's answers 404 whatever the role."""
        found = [] if id is None else [self.named(id)]
        if roles:
            self.actor.require(*roles)
        return found


class Unknown(Endpoint):
    """Answers a wrong path in JSON, where Django would send a page or redirect a POST."""

    schema = None

    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        raise NotFound(_("The API has no such path. Each ends in a slash, and ids are UUIDs."))


def gets(
    name: str,
    shape: type[Serializer],
    *roles: Role,
    many: bool = False,
    query: type[Serializer] | None = None,
) -> Callable[[Method], Method]:
    """The method gets the path's object and the query's values. With `many` it returns a `page`."""

    def decorate(method: Method) -> Method:
        def get(self: Endpoint, request: Request, id: object = None) -> Response:
            found = self.arguments(id, roles)
            values = _valid(query, request.query_params) if query else {}
            rows = method(self, *found, **values)
            data = shape(rows, many=many, context={"viewer": self.actor}).data
            return self.get_paginated_response(data) if many else Response(data)

        return _schema(name, method, roles, query, {200: shape(many=many)})(get)

    return decorate


def serves(
    name: str, media_type: str, *roles: Role, query: type[Serializer] | None = None
) -> Callable[[Method], Method]:
    """The method gets the path's object and the query's values, and returns a file."""

    def decorate(method: Method) -> Method:
        def get(self: Endpoint, request: Request, id: object) -> HttpResponseBase:
            found = self.arguments(id, roles)
            return method(self, *found, **(_valid(query, request.query_params) if query else {}))

        return _schema(name, method, roles, query, {(200, media_type): OpenApiTypes.BINARY})(get)

    return decorate


def posts(
    name: str,
    body: type[Input] | None,
    shape: type[Serializer],
    *roles: Role,
    status: int = 200,
    repeatable: bool | Callable[[Any], bool] = False,
    refusal_commits: bool = False,
    secret: bool = False,
    accepted: type[Serializer] | None = None,
) -> Callable[[Method], Method]:
    """The method gets the path's object and the body's values, once for each idempotency key.

    A `secret` answer is kept encrypted for a retry. `accepted` is the shape of an `Operation`,
    which the method returns where it has left the work to a worker.
    """

    answers = {status: shape} | ({202: accepted} if accepted else {})

    def decorate(method: Method) -> Method:
        def post(self: Endpoint, request: Request, id: object = None) -> Response:
            found = self.arguments(id, roles)
            self.keyed = idempotency.claim(request)
            # Before `once` takes a lock. It keeps a refusal too, so `act` raises it.
            (given := (body or Input)(data=request.data)).is_valid()

            def act() -> Response:
                given.is_valid(raise_exception=True)
                result = method(self, *found, **given.validated_data)
                code = 202 if isinstance(result, Operation) and accepted else status
                return Response(answers[code](result, context={"viewer": self.actor}).data, code)

            again = repeatable(*found) if callable(repeatable) else repeatable
            cipher = idempotency.cipher_of(request) if secret else None
            return idempotency.once(
                self.keyed, act, cipher, repeatable=again, refusal_commits=refusal_commits
            )

        post.body = body  # type: ignore[attr-defined]
        return _schema(name, method, roles, _KEY, answers, request=body)(post)

    return decorate


class Output(Serializer):
    """Leaves out, for a client, the fields named in `LAB_ONLY`. Declare those not required."""

    LAB_ONLY: tuple[str, ...] = ()

    @classmethod
    def add_fields(cls, **fields: Field) -> None:
        """For a method's `api.py`. Every method's objects get them; subclasses of `cls` do not."""
        cls._declared_fields.update(fields)

    def hidden(self, instance: Any) -> tuple[str, ...]:
        return () if self.context["viewer"].in_lab else self.LAB_ONLY

    def to_representation(self, instance: Any) -> dict[str, Any]:
        hidden = self.hidden(instance)
        return {k: v for k, v in super().to_representation(instance).items() if k not in hidden}


def evaluation_under(commission: Commission, method: str) -> Evaluation:
    """For a method's own endpoint, which refuses another method's commission."""
    evaluation = Evaluation.of(commission)
    if evaluation.standard.method != method:
        raise Refusal(_("This is not for a commission under %s.") % evaluation.standard.designation)
    return evaluation


def _valid(shape: type[Serializer], data: Any) -> dict[str, Any]:
    given = shape(data=data)
    given.is_valid(raise_exception=True)
    return given.validated_data


def _schema(
    name: str, method: Method, roles: tuple[Role, ...], parameter: Any, answer: Any, **more: Any
) -> Callable[[Method], Method]:
    return extend_schema(
        operation_id=name,
        description=f"{method.__doc__} Roles: {', '.join(roles) or 'any'}.",
        parameters=[parameter] if parameter else [],
        responses={**answer, "4XX": Problem},
        **more,
    )
