"""Defines what a field can declare besides its type: its traits, description and default."""

from enum import Enum, auto
from typing import Any

from pydantic import Field


class Trait(Enum):
    """Sets a field apart in records or in the meaning."""

    OPTIONAL = auto()  # in a record only when written
    PRIVATE = auto()  # never in a record
    ORDERED = auto()  # a list whose order is part of the meaning
    OWN = auto()  # declared by a wiki's settings, and hashed as its untyped keys are


def about(description: str, default: object = "") -> Any:
    """Define a field by its description, and its default or a function that makes one."""
    if callable(default):
        return Field(default_factory=default, description=description)
    return Field(default=default, description=description)
