"""How much more than an ordinary text the worst one found costs each reader of users' text."""

import json
import resource
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from random import Random

from planning.products import documents
from sprintboard.adapters.session import TextSession
from sprintboard.backlogs.items import Backlog
from sprintboard.backlogs.reader import read_backlog
from sprintboard.errors import InvalidInput, SprintBoardError
from sprintboard.games.core.environment import make
from sprintboard.site.benchmarks import workbooks
from sprintboard.site.benchmarks.fuzzing import Pattern, Reader, Run, costliest

TRIES = 300
MEMORY_BYTES = 2 * 1024**3
CPU_SECONDS = 300

_SENTENCE = "Guests can pay for order {0} at the counter, and get a receipt by mail. "
_MARKDOWN_SUSPECTS = (
    Pattern("", (Run("|a", "\n"), Run("|-", "\n"), Run("a\n"))),
    Pattern("", (Run("a|" * 256 + "\n" + "-|" * 256 + "\n" + "a\n" * 256 + "\n"),)),
    Pattern("> " * 19, (Run("a\n"),)),
    Pattern("", (Run("- " * 9 + "a\n"),)),
    Pattern("- NEED-1: ", (Run("[cites: EV-1] "),)),
    Pattern("", (Run("[", "x"),)),
    *(Pattern("", (Run(block),)) for block in ("a\n\n", "aaa\n\n", "- #\n", "-\n+\n", "NEED-1:\n")),
)
_TINY_ROWS = (("ID\n", "1\n"), ("Title\n", "a\n"), ("ID,Title\n", ",a\n"), ("ID,Status\n", "1,a\n"))
_EXPORT_SUSPECTS = {
    "CSV": (
        Pattern("ID", (Run(",", "\n1"),)),
        *(Pattern(heading, (Run(row),)) for heading, row in _TINY_ROWS),
    ),
    "JSON": (Pattern("[", (Run('{"number":1,"title":"a"},', '{"number":2,"title":"a"}]'),)),),
    "XML": (Pattern("<rss><channel>", (Run("<item><key>A-1</key></item>", "</channel></rss>"),)),),
}


def _lines(start: str, line: str, end: str, size: int) -> str:
    """`line`, numbered from 1, as often as fits in `size` characters."""
    count = max(1, (size - len(start) - len(end)) // len(line.format(999)))
    return start + "".join(line.format(number) for number in range(1, count + 1)) + end


def _player(game: str, task_id: str, *, as_reply: bool) -> Callable[[str], object]:
    env = make(game, task_id, mode="exam")
    session = TextSession(env.game, env.reset())
    if as_reply:
        return lambda text: env.step(session.read_reply(text).action)
    if game == "product":
        return lambda text: env.step(
            {"agent_id": "maya", "action_type": "SUMMARIZE_INSIGHTS", "content": text}
        )
    return lambda text: env.step({"command": text})


def _import(text: str | bytes) -> Backlog | InvalidInput:
    try:
        return read_backlog(text.encode() if isinstance(text, str) else text)
    except InvalidInput as refusal:
        return refusal


def readers() -> Iterator[Reader]:
    document = partial(_lines, "# Research\n\n", f"- NEED-{{0}}: {_SENTENCE}[cites: EV-1, EV-2]\n", "")
    product = partial(_player, "product", "easy_user_authentication", as_reply=False)
    yield Reader("reading a document", 10_000, document, product, _MARKDOWN_SUSPECTS, padding="x")
    yield Reader("drawing a document", 10_000, document, lambda: documents.as_html, _MARKDOWN_SUSPECTS)

    for game, task_id, size, command in (
        ("sprint", "scope_creep", 2_000, partial(_lines, "SEARCH_BACKLOG ", _SENTENCE, "")),
        ("campaign", "release", 2_000, partial(_lines, "", f"RANK F1 F2\nNOTE {_SENTENCE}\n", "ADVANCE")),
    ):
        yield Reader(f"a {game} command", size, command, partial(_player, game, task_id, as_reply=False))

    reasoned = partial(_lines, "", f"{_SENTENCE}\n")
    for game, task_id, reply in (
        ("sprint", "scope_creep", partial(reasoned, "VIEW_SPRINT")),
        ("grooming", "easy", partial(reasoned, "KEEP 1")),
        ("product", "easy_user_authentication", lambda size: f"SUMMARIZE_INSIGHTS\n{document(size)}"),
        ("campaign", "release", partial(reasoned, "RANK F1 F2\nADVANCE")),
    ):
        reader = Reader(f"a {game} reply", 10_000, reply, partial(_player, game, task_id, as_reply=True))
        if game == "product":
            named = [each._replace(start=f"SUMMARIZE_INSIGHTS\n{each.start}") for each in _MARKDOWN_SUSPECTS]
            reader = replace(reader, suspects=named, padding="x")
        yield reader

    issue = {"number": 0, "title": _SENTENCE, "state": "OPEN", "labels": [], "body": "Depends on #1."}
    record = "{" + json.dumps(issue).replace(": 0", ": {0}") + "},"
    for kind, start, row, end in (
        (
            "CSV",
            "Issue key,Summary,Status,Assignee,Story Points,Created,Labels,Depends on\n",
            'SHOP-{0},"Pay for order {0}",To Do,Dana Kim,3,2026-03-02 09:10,web,SHOP-1\n',
            "",
        ),
        ("JSON", "[", record, '{"number": 9999, "title": "The last"}]'),
        (
            "XML",
            "<rss><channel>",
            f"<item><key>SHOP-{{0}}</key><summary>{_SENTENCE}</summary><status>To Do</status></item>",
            "</channel></rss>",
        ),
    ):
        # Text that does not open as JSON or XML is read as CSV.
        opening = "" if kind == "CSV" else start + row[0]
        ordinary = partial(_lines, start, row, end)
        yield Reader(f"a {kind} export", 20_000, ordinary, lambda: _import, _EXPORT_SUSPECTS[kind], opening)
    yield Reader(
        "an xlsx export",
        100_000,
        workbooks.ordinary_xml,
        lambda: _import,
        workbooks.SUSPECTS,
        as_input=workbooks.smallest_workbook,
    )


def _search_under_caps(name: str) -> tuple[Pattern, float]:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    if sys.platform == "linux":  # macOS refuses this limit.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    reader = next(reader for reader in readers() if reader.name == name)
    return costliest(reader, TRIES, Random(name))


def measure() -> Iterator[tuple[str, float]]:
    """The worst patterns go to standard error."""
    for reader in readers():
        with ProcessPoolExecutor(1, get_context("fork")) as process:
            try:
                pattern, ratio = process.submit(_search_under_caps, reader.name).result()
            except (BrokenProcessPool, MemoryError):
                raise SprintBoardError(
                    f"The search passed its cap on time or memory in {reader.name}."
                ) from None
        sys.stderr.write(f"{pattern._replace(start=pattern.start[-60:])}\n")
        yield f"{reader.name}, the worst text's cost over an ordinary one's", round(ratio, 1)
