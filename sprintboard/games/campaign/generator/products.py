"""The invented products that campaigns are about. Those in `products/test` appear on that split alone."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml
from pydantic import Field

from sprintboard.frozen import Frozen
from sprintboard.games.core.types import Split


class Idea(NamedTuple):
    title: str
    thing: str
    """What its stories call it, as in 'Store {thing}'."""
    pitch: str


class Product(Frozen):
    name: str
    about: str
    vendors: tuple[str, ...] = Field(min_length=3)
    customers: tuple[str, ...] = Field(min_length=5)
    modules: dict[str, tuple[Idea, ...]] = Field(min_length=6)


@cache
def products(split: Split) -> tuple[Product, ...]:
    folder = Path(__file__).parent / "products" / ("test" if split == "test" else "train")
    return tuple(
        Product.model_validate(yaml.safe_load(path.read_bytes())) for path in sorted(folder.glob("*.yaml"))
    )
