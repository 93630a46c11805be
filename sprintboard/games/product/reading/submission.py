"""Turns what a role sent into the items of a document, or refuses it with the way to mend it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sprintboard.errors import shorten
from sprintboard.games.core.match import BadMove
from sprintboard.games.product.findings import KINDS, REMARKS, WHOLE_DOCUMENT_KINDS
from sprintboard.games.product.items import ID_PATTERN, MAX_POINTS, Item, id_of, prefix_of, unique
from sprintboard.games.product.reading import brackets
from sprintboard.games.product.reading.mentions import read_mentions
from sprintboard.games.product.reading.outline import Entry, Outline, headings_of, outline_of
from sprintboard.games.product.roles import CITABLE, ITEM_PREFIXES, OWNERS, PLAN, DocumentName
from sprintboard.games.product.text import EXAMPLES, ITEM_SECTIONS, TEMPLATES
from sprintboard.games.product.views import DocumentView

MAX_DOCUMENT = 100_000
MAX_ITEMS = 500
_LIST_ENTRY = re.compile(r" *[-*+] ")


@dataclass(frozen=True, slots=True)
class Submission:
    content: str
    """The whole document, with any typed items written into it."""
    items: tuple[Item, ...]
    prose: str = ""
    """What was written beside typed items."""
    notes: tuple[str, ...] = ()
    """What was left unread, for the author to know."""
    by_mention: bool = False
    """Whether it had no brackets and no typed items, so that the ids which it mentions were read."""


# An episode is replayed for its official grade, for an undo, and when another process takes it up.
@lru_cache(maxsize=128)
def read_submission(
    document: DocumentName,
    content: str,
    typed_items: tuple[Item, ...] | None = None,
    *,
    brackets_only: bool = False,
) -> Submission:
    """Raises `BadMove` when the decisions cannot be read. With `brackets_only`, mentions never count."""
    _check_size(content, typed_items or ())
    content = content.replace("\r\n", "\n").strip()
    outline = outline_of(content, ITEM_PREFIXES[document])
    outline.uses_brackets |= brackets_only and typed_items is None
    # A client may send an empty list by default. Only in a review can it be meant.
    means_no_findings = typed_items is not None and document not in PLAN and not outline.uses_brackets
    if typed_items or means_no_findings:
        return _from_typed_items(document, content, outline, typed_items or ())
    if not content:
        raise BadMove("The document is empty. Send all of it, in Markdown.")
    if content.split() == TEMPLATES[document].split():
        raise BadMove("That is the untouched template. Replace its example with your own items, and write.")
    items, notes = _read_outline(document, outline)
    _check_size(content, items)
    if not items and document in PLAN:
        if typed_items is not None:
            raise BadMove(f"{document} has no items. Add at least one.")
        raise BadMove(" ".join([f"{document} has no item that can be read.", *notes[:3], _form(document)]))
    return Submission(content, tuple(items), notes=tuple(notes), by_mention=not outline.uses_brackets)


def items_of(document: DocumentView) -> Sequence[Item]:
    """A document's items. Rules version 1 stored only the Markdown, so there they are read from it."""
    if document.items or document.name not in PLAN:
        return document.items
    try:
        outline = outline_of(document.content, ITEM_PREFIXES[document.name])
    except BadMove:
        return ()  # That version took documents which are now refused. Their text is still shown.
    return _read_mentions(document.name, outline)[0]


def with_items(prose: str, items: Sequence[Item], section: str = "Decisions") -> str:
    """One Markdown document. The items go at the end of `section`, which is added if the prose lacks it."""
    if not items:
        return prose
    entries = "\n".join(brackets.as_list_entry(item) for item in items)
    found = re.search(rf"^## {re.escape(section)} *$(?:\n(?!#).*)*", prose, re.MULTILINE | re.IGNORECASE)
    if not found:
        return f"{prose}\n\n## {section}\n\n{entries}".strip()
    before, after = prose[: found.end()].rstrip(), prose[found.end() :]
    if _LIST_ENTRY.match(before.rpartition("\n")[2]):
        # After the section's own list they would read as more of it, so they go first.
        heading, _, body = found[0].partition("\n")
        return f"{prose[: found.start()]}{heading}\n\n{entries}\n\n{body.strip()}\n{after}".strip()
    return f"{before}\n\n{entries}\n{after}".strip()


def _form(document: DocumentName) -> str:
    return f"Write each item like this: {EXAMPLES[document]}"


def _check_size(content: str, items: Sequence[Item]) -> None:
    if len(content) > MAX_DOCUMENT:
        raise BadMove(f"A document is at most {MAX_DOCUMENT:,} characters; this one has {len(content):,}.")
    if len(items) > MAX_ITEMS:
        raise BadMove(f"A document has at most {MAX_ITEMS} items; this one has {len(items):,}.")


def _from_typed_items(
    document: DocumentName, prose: str, outline: Outline, typed_items: Sequence[Item]
) -> Submission:
    items = [_checked(document, _spelled(document, item, n)) for n, item in enumerate(typed_items, start=1)]
    if repeated := [item_id for item_id, uses in Counter(item.id for item in items).items() if uses > 1]:
        raise BadMove(f"Two items have the id {repeated[0]}. Give each its own.")
    if not outline.uses_brackets:
        content = with_items(prose, items, ITEM_SECTIONS[document]) or "No findings."
        _check_size(content, items)
        headings_of(content)  # The grader reads the joined text, so one that it cannot read is refused now.
        return Submission(content, tuple(items), prose)
    written, _ = _read_brackets(document, outline)
    if differing := {_decisions(item) for item in items} ^ {_decisions(item) for item in written}:
        raise BadMove(
            f"The brackets in the text and the typed items disagree on {min(differing)[0]}. "
            "Give the decisions in one place, or the same in both."
        )
    return Submission(prose, tuple(written))


def _decisions(item: Item) -> tuple[str, ...]:
    lists = (",".join(sorted(ids)) for ids in (item.cites, item.after, item.about))
    return (item.id, *lists, str(item.points), str(item.kind))


def _spelled(document: DocumentName, item: Item, position: int) -> Item:
    """A typed item with its ids in their usual spelling. One with no id is numbered by its position."""
    prefix = ITEM_PREFIXES[document]
    if not item.id and prefix == "TECH":
        raise BadMove(f"Item {position} has no id. A technology takes its id from the catalogue.")
    match = ID_PATTERN.fullmatch(item.id.strip() or f"{prefix}-{position}")
    if not match or prefix_of(id_of(match)) != prefix:
        raise BadMove(f"'{shorten(item.id)}' is not an id for {document}. Write one like {prefix}-1.")
    item_id = id_of(match)
    lists = {"cites": item.cites, "after": item.after, "about": item.about}
    spelled = {field: brackets.read_ids(item_id, field, ids) for field, ids in lists.items()}
    return item.model_copy(update={"id": item_id, **spelled})


def _read_outline(document: DocumentName, outline: Outline) -> tuple[list[Item], list[str]]:
    for entry in outline.entries:
        holds_decisions = entry.has_brackets if outline.uses_brackets else ID_PATTERN.search(entry.text)
        if holds_decisions and (home := _later_roles_document(document, entry)):
            raise BadMove(
                f"{entry.id} belongs in {home}, which {OWNERS[home].capitalize()} writes. Remove it."
            )
    read = _read_brackets if outline.uses_brackets else _read_mentions
    return read(document, outline)


def _later_roles_document(document: DocumentName, entry: Entry) -> DocumentName | None:
    later = PLAN[PLAN.index(document) + 1 :] if document in PLAN else ()
    for other in later:
        if ITEM_PREFIXES[other] == prefix_of(entry.id) and OWNERS[other] != OWNERS[document]:
            return other
    return None


def _read_brackets(document: DocumentName, outline: Outline) -> tuple[list[Item], list[str]]:
    for line in outline.loose_lines:
        if brackets.has_brackets(line):
            raise BadMove(f"'{shorten(line)}' has brackets, so it must begin with the id. {_form(document)}")
    items: dict[str, Item] = {}
    unread = []
    for entry in outline.entries:
        is_own = prefix_of(entry.id) == ITEM_PREFIXES[document]
        if is_own and (mistyped := brackets.mistyped_bracket(entry.text)):
            raise BadMove(f"{entry.id}: cannot read {mistyped}. {_form(document)}")
        if is_own and entry.has_brackets:
            item = _checked(document, brackets.read_brackets(entry.id, entry.text))
            if _decisions(items.setdefault(item.id, item)) != _decisions(item):
                raise BadMove(f"{item.id} is defined twice, with different decisions. Keep one.")
        elif is_own or entry.has_brackets:
            unread.append(entry.id)
    notes = [f"{other} was taken as prose, not as an item." for other in unique(unread) if other not in items]
    return list(items.values()), notes


def _read_mentions(document: DocumentName, outline: Outline) -> tuple[list[Item], list[str]]:
    prefix = ITEM_PREFIXES[document]
    near_miss = re.compile(rf"{prefix}\b|(?i:{prefix})[-_#\d]")
    notes = [
        f"'{shorten(line)}' has no readable id. Write one like {prefix}-1."
        for line in outline.loose_lines
        if near_miss.match(line) and not ID_PATTERN.match(line)
    ]
    items: dict[str, Item] = {}
    for entry in outline.entries:
        if entry.id in items:
            notes.append(f"{entry.id} is defined twice; only the first counts.")
        elif prefix_of(entry.id) == prefix:
            item = _relevant_fields(document, read_mentions(entry.id, entry.text))
            if document in PLAN or item.about or item.kind:
                items[entry.id] = item
            else:
                notes.append(f"{entry.id} names no item, so it was taken as prose.")
    if items:
        notes.insert(0, "It has no brackets, so the ids that each item mentions were taken as its decisions.")
    return list(items.values()), notes


def _relevant_fields(document: DocumentName, item: Item) -> Item:
    """Only the decisions that this document's items make."""
    if document not in PLAN:
        about = [other for other in item.about or item.cites if prefix_of(other) != "FIND"]
        return Item(id=item.id, text=item.text, about=tuple(about), kind=item.kind)
    cites = tuple(other for other in item.cites if prefix_of(other) in CITABLE[document])
    if document != "TASKS":
        return Item(id=item.id, text=item.text, cites=cites)
    after = unique([*item.after, *item.cited("TASK")])
    return Item(id=item.id, text=item.text, cites=cites, points=item.points, after=after)


def _checked(document: DocumentName, sent: Item) -> Item:
    """An item whose decisions were given explicitly, once it is known to have all that it needs."""
    item = _relevant_fields(document, sent)
    if document not in PLAN:
        _check_finding(item)
    elif document == "TASKS":
        if not (item.points and 0 < item.points <= MAX_POINTS):
            raise BadMove(f"{item.id} needs points, above 0 and at most {MAX_POINTS:,}.")
        if others := [other for other in item.after if prefix_of(other) != "TASK"]:
            raise BadMove(f"{item.id} can wait only for tasks, and {others[0]} is not one.")
    elif sent.cites and not item.cites:
        raise BadMove(f"{item.id} cites {sent.cites[0]}, but no {CITABLE[document][0]}. {_form(document)}")
    return item


def _check_finding(finding: Item) -> None:
    if finding.kind is None:
        raise BadMove(f"{finding.id} needs a kind. Choose one of: {', '.join(KINDS)}.")
    names_an_item = any(other not in PLAN for other in finding.about)
    names_its_document = finding.about and finding.kind in WHOLE_DOCUMENT_KINDS
    if not (names_an_item or names_its_document or finding.kind in REMARKS):
        raise BadMove(f"{finding.id} must say which item it is about.")
