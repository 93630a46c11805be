"""Walks over prerequisites. A real tracker's links can be deep or tangled, so nothing here recurses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

Links = Mapping[str, Iterable[str]]


def reachable(keys: Iterable[str], needs: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """The keys, then all that they need, nearest first."""
    found = list(keys)
    seen = set(found)
    for key in found:
        yield key
        for needed in needs(key):
            if needed not in seen:
                seen.add(needed)
                found.append(needed)


def reversed_links(needs: Links) -> defaultdict[str, list[str]]:
    """For each key, those that need it."""
    waiting: defaultdict[str, list[str]] = defaultdict(list)
    for key, prerequisites in needs.items():
        for needed in prerequisites:
            waiting[needed].append(key)
    return waiting


def find_cycles(needs: Links) -> list[tuple[str, ...]]:
    """The groups in which each waits for all the others. Cycles that share a story are one group."""
    # Only a story that both needs another and is needed can lie on a cycle.
    graph = {key: inner for key, keys in needs.items() if (inner := [n for n in keys if n in needs])}
    if not graph:
        return []
    # Kosaraju's algorithm.
    waiting, grouped, cycles = reversed_links(graph), set[str](), []
    for key in reversed(_prerequisites_first(graph)):
        if key not in grouped:
            group = list(reachable([key], lambda one: (k for k in waiting[one] if k not in grouped)))
            grouped.update(group)
            if len(group) > 1:
                cycles.append((*group[1:], key))
    return cycles[::-1]


def _prerequisites_first(needs: Links) -> list[str]:
    """The order in which a depth-first walk leaves the keys."""
    left, seen = [], set[str]()
    path = [("", iter(needs))]
    while path:
        key, unvisited = path[-1]
        if (deeper := next((one for one in unvisited if one not in seen), None)) is None:
            left.append(key)
            path.pop()
        else:
            seen.add(deeper)
            path.append((deeper, iter(needs.get(deeper, ()))))
    return left[:-1]
