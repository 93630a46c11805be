"""Reads JSON and YAML from outside, within the published limits."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import charset_normalizer
import yaml
from pydantic_core import from_json

from sprintboard.errors import InvalidInput, shorten

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32

_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
# PostgreSQL cannot store NUL, and UTF-8 cannot encode a lone surrogate.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_SafeLoader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class TooLarge(InvalidInput):
    """The input is over a size limit."""


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise TooLarge(f"{what} is larger than the limit of 1 MB.")


def storable(text: str) -> str:
    """`text`, with the characters that no database takes replaced by U+FFFD."""
    return _UNSTORABLE.sub("\ufffd", text)


def find_flaw(value: object, depth: int = 0) -> str | None:
    """Why this JSON-like value cannot be accepted, or None when it can."""
    children: Iterable[object]
    if isinstance(value, str):
        return "holds a NUL or a broken Unicode character" if _UNSTORABLE.search(value) else None
    if isinstance(value, dict):
        children = (*value, *value.values())
    elif isinstance(value, list | tuple):
        children = value
    else:
        return None
    if depth >= MAX_DEPTH:
        return f"is {_TOO_DEEP}"
    for child in children:
        if not (isinstance(child, str) and child.isprintable()) and (flaw := find_flaw(child, depth + 1)):
            return flaw
    return None


def read_json(data: bytes | str, what: str = "The request body") -> Any:
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    check_size(len(data), what)
    try:
        value = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        reason = _TOO_DEEP if "recursion limit" in str(error) else f"not valid JSON: {error}"
        raise InvalidInput(f"{what} is {reason}.") from None
    if _too_deep(value):
        raise InvalidInput(f"{what} is {_TOO_DEEP}.")
    return value


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [child for item in level for child in _children(item) if isinstance(child, dict | list)]
        if not level:
            return False
    return True


def _children(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def decode(data: bytes, what: str) -> str:
    """Text from bytes saved as UTF-8, as UTF-16 or by a Western Windows program."""
    for encoding in ("utf_8", "utf_16", "cp1252"):
        if encoding == "utf_16" and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
            continue
        match = charset_normalizer.from_bytes(data, cp_isolation=[encoding], threshold=1.0).best()
        if match is not None:
            return str(match)
    raise InvalidInput(f"{what} is not text. Save it as UTF-8.")


def read_yaml(data: bytes | str, what: str) -> tuple[Any, yaml.Node | None]:
    """The document's value, and its node tree for `line_of`."""
    check_size(len(data), what)
    text = decode(data, what) if isinstance(data, bytes) else storable(data)
    try:
        _check_events(text, what)
        loader = _SafeLoader(text)
        root = loader.get_single_node()
        if root is None:
            return None, None
        _check_keys(root, what)
        value = loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        # The scanner reads ahead, so its own, deeper limit can be the first to be reached.
        problem = _TOO_DEEP if "nesting depth" in str(error.problem) else f"not valid YAML: {error.problem}"
        raise InvalidInput(f"{what}{line}: {problem}.") from None
    except InvalidInput:
        raise
    except (yaml.YAMLError, ValueError) as error:
        raise InvalidInput(f"{what}: not valid YAML: {shorten(error, 200)}") from None
    if flaw := find_flaw(value):
        raise InvalidInput(f"{what} {flaw}.")
    return value, root


def _check_events(text: str, what: str) -> None:
    """Runs before anything is built, so that a hostile file costs no more than reading it."""
    depth = 0
    for event in yaml.parse(text, Loader=_SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            problem = "aliases (*name) are not allowed; write the value out"
        elif depth > MAX_DEPTH:
            problem = _TOO_DEEP
        else:
            continue
        line = event.start_mark.line + 1 if event.start_mark else 1
        raise InvalidInput(f"{what}, line {line}: {problem}.")


def _check_keys(node: yaml.Node, what: str) -> None:
    """YAML readers keep only the last of two equal keys, which would lose an author's work."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(item, what)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if (name := str(key.value)) in seen:
                raise InvalidInput(
                    f"{what}, line {key.start_mark.line + 1}: '{shorten(name)}' is given twice."
                )
            seen.add(name)
            _check_keys(value, what)


def line_of(node: yaml.Node, path: Iterable[int | str]) -> int:
    """The line of the deepest part of `path` that the document has."""
    for part in path:
        if isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == str(part)), node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
    return int(node.start_mark.line) + 1


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)

    def represent_number(self, number: float) -> yaml.ScalarNode:
        return self.represent_int(int(number)) if number.is_integer() else self.represent_float(number)

    def represent_items(self, items: list[Any]) -> yaml.SequenceNode:
        brief = all(not isinstance(item, dict | list) and len(str(item)) <= 16 for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=brief)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(float, _Dumper.represent_number)
_Dumper.add_representer(list, _Dumper.represent_items)


def write_yaml(value: Mapping[str, Any]) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
