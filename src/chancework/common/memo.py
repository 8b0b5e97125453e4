"""What an object works out once and keeps."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, cast

from chancework.common.errors import TooLarge

Value = TypeVar("Value")
Method = TypeVar("Method", bound=Callable[..., Any])


def remembered(method: Method) -> Method:
    """Keeps a method's answers on its object. A refusal is kept too, as many facts may wait on
    one long search."""
    key = f"{method.__qualname__} answers"

    @wraps(method)
    def recall(owner: object, *arguments: object) -> object:
        answers = vars(owner).setdefault(key, {})
        if arguments not in answers:
            try:
                answers[arguments] = method(owner, *arguments)
            except TooLarge as refusal:
                answers[arguments] = refusal
        if isinstance(found := answers[arguments], TooLarge):
            raise found
        return found

    return cast(Method, recall)


class computed_once(Generic[Value]):
    """A property that is `remembered`."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute = remembered(compute)

    def __get__(self, owner: object, _class: type) -> Value:
        return self.compute(owner)
