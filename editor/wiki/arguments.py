"""Reads a job's arguments by the job's own annotations, so every door gets the same errors."""

import hashlib
import inspect
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime
from enum import EnumType
from functools import cache, partial, wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    ParamSpec,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import BeforeValidator, Field, InstanceOf, TypeAdapter, ValidationError

from editor.errors import Code, Unreadable, UsageError
from editor.page.schema import values
from editor.text import shorten, tidy

_P = ParamSpec("_P")
_R = TypeVar("_R")
_call: ContextVar[tuple[str, Mapping[str, object]]] = ContextVar("call")
_LISTS = (Iterable, Collection, Sequence, list)
# What pydantic checks once a value is converted. Any other kind needs an instance of it.
_CHECKED_AS: dict[object, Any] = {
    **dict.fromkeys((Any, object), Any),
    int: Annotated[int, Field(strict=True, ge=0)] | Annotated[float, Field(strict=True, ge=0)],
    Literal: InstanceOf[str],
}
_CALLED: dict[object, str] = {
    str: "text",
    bool: "True or False",
    int: "a number, 0 or more",
    date: "a date",
    Mapping: "a dict",
    tuple: "a pair",
    **dict.fromkeys((Path, os.PathLike), "a path"),
    **dict.fromkeys(_LISTS, "a list"),
}


def job(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Make a function read each of its arguments with `read_argument` before it runs.

    None stands for an argument whose default is empty or false.
    """

    @wraps(function)
    def checked(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        signature, annotations = _declared(function)
        call = signature.bind(*args, **kwargs)
        for name, value in call.arguments.items():
            default = signature.parameters[name].default
            is_left_out = value is None and not default
            read = default if is_left_out else read_argument(name, value, annotations[name])
            call.arguments[name] = read
        with _running(function, call.arguments):
            return function(*call.args, **call.kwargs)

    return checked


def running_request() -> str:
    """Return what tells the call of a job that is running from any call with other arguments."""
    if (call := _call.get(None)) is None:
        return ""
    name, arguments = call
    plain = [(key, value) for key, value in arguments.items() if key not in ("wiki", "then")]
    return hashlib.sha256(ascii([name, plain]).encode()).hexdigest()


@contextmanager
def _running(function: Callable[..., object], arguments: Mapping[str, object]) -> Iterator[None]:
    token = _call.set((function.__qualname__, arguments))
    try:
        yield
    finally:
        _call.reset(token)


@cache
def _declared(function: Callable[..., object]) -> tuple[inspect.Signature, dict[str, Any]]:
    return inspect.signature(function), get_type_hints(function)


def read_argument(name: str, value: object, annotation: Any) -> Any:
    """Return the value as the annotated type, or raise a `UsageError` that names the argument.

    Choices and dates are read as in a page. Of a union, the first type that fits is taken, so
    `State | str` means a state or its name.
    """
    try:
        return _validator(name, annotation).validate_python(value)
    except ValidationError:
        wanted = dict.fromkeys(_called(k) for k in _members(annotation) if k is not NoneType)
        message, fix = f"{name} cannot be {shorten(repr(value))}", f"Give {' or '.join(wanted)}."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT) from None


@cache
def _validator(name: str, annotation: Any) -> TypeAdapter[Any]:
    kinds = []
    for kind in _members(annotation):
        origin = get_origin(kind) or kind
        checked = _CHECKED_AS.get(origin) or InstanceOf[origin]  # type: ignore[misc,valid-type]
        kinds.append(Annotated[checked, BeforeValidator(partial(_read, name, kind))])
    union: Any = Union[*kinds]
    return TypeAdapter(union)


def _members(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _read(name: str, kind: Any, value: Any) -> object:
    try:
        return _converted(name, kind, value)
    except Unreadable as error:  # a ValueError, on which pydantic would try the next kind
        message = f"{name} {error.message}"
        raise UsageError(message, error.fix, code=Code.INVALID_ARGUMENT) from None


def _converted(name: str, kind: Any, value: Any) -> object:
    origin, inner = get_origin(kind) or kind, get_args(kind)
    match value:
        case str() if origin is Literal:
            return values.choice(value, inner)
        case str() if isinstance(kind, EnumType):
            return kind(values.choice(value, kind))
        case str() if kind is date:
            return date.fromisoformat(values.day(values.required_text(value)))
        case datetime() if kind is date:
            return (value.astimezone(UTC) if value.tzinfo else value).date()
        case _ if kind is bool and value in (True, False):
            return bool(value)
        case str() | os.PathLike() if origin in (Path, os.PathLike):
            return Path(value)
        case str() | os.PathLike() if origin in _LISTS:
            return _converted(name, kind, [value])
        case Mapping() if origin is Mapping:
            return {read_argument(name, key, inner[0]): item for key, item in value.items()}
        case [_, _] if origin is tuple:
            return tuple(read_argument(name, *pair) for pair in zip(value, inner, strict=True))
        case Iterable() if origin in _LISTS:
            items = (os.fspath(each) if isinstance(each, os.PathLike) else each for each in value)
            return [read_argument(name, item, inner[0]) for item in items]
        case tuple() if origin is tuple:
            raise ValueError("not a pair")
    return value


def _called(kind: Any) -> str:
    origin = get_origin(kind) or kind
    if origin is Literal or isinstance(kind, EnumType):
        return f"one of {', '.join(get_args(kind) or kind)}"
    return _CALLED.get(origin) or f"a {origin.__name__}"


def one_line_of_text(text: str, flag: str, fix: str) -> str:
    """Return a flag's text on one line, refusing it if it is empty or not UTF-8."""
    if not (line := tidy(text)):
        raise UsageError(f"{flag} is empty", fix, code=Code.INVALID_ARGUMENT)
    if line.encode(errors="replace").decode() != line:
        raise UsageError(
            f"{flag} is not UTF-8",
            "Set the terminal's encoding to UTF-8.",
            code=Code.INVALID_ARGUMENT,
        )
    return line
