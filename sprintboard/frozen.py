"""The base of every immutable value."""

from typing import Annotated, NoReturn, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict

T = TypeVar("T")


class Frozen(BaseModel):
    """Immutable and strict about unknown fields. Use tuples inside, so that instances can be shared."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class _ReadOnlyDict(dict[str, T]):
    """A dict, since that is what pydantic writes as a JSON object."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This mapping cannot be changed.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[str, T]]]:
        return type(self), (dict(self),)


FrozenDict = Annotated[dict[str, T], AfterValidator(lambda items: _ReadOnlyDict(items))]
"""For a field of a `Frozen` that is a mapping."""
