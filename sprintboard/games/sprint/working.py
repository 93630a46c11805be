"""Working for a model to learn from: the sprint gone through card by card, before the first change.

A line's id comes before the fact that makes it matter, and a small model cannot look back for it. Here
each line is written out and then judged, so every decision follows closely on what it rests on.
It quotes only what the player had been shown.
"""

from collections.abc import Iterator, Sequence

from sprintboard.games.sprint import text
from sprintboard.games.sprint.commands import parse
from sprintboard.games.sprint.players.reading import is_untestable, most_like
from sprintboard.games.sprint.views import BoardView, CardView


def working(view: BoardView, commands: Sequence[str]) -> str:
    """How `commands`, which end the episode, follow from the view."""
    lines, found = [], []
    for card in view.cards:
        if card.in_sprint and card.criteria is not None:
            about = {card.key, *_absent_prerequisites(card, view)}
            new = [c for c in commands if c not in found and about.intersection(parse(c)[1][:1])]
            found += new
            remarks = [*_remarks(card, view), *([_to_do(found)] if new else [])]
            lines.append(" ".join([text.sprint([card]), *remarks]))
    return "\n".join([*lines, _to_do(commands)])


def _to_do(commands: Sequence[str]) -> str:
    return f"To do: {'; '.join(commands)}"


def _absent_prerequisites(card: CardView, view: BoardView) -> list[str]:
    return [need.key for need in view.cards if need.key in (card.depends_on or ()) and not need.in_sprint]


def _remarks(card: CardView, view: BoardView) -> Iterator[str]:
    yield "Vague." if is_untestable(card.criteria or ()) else "Testable."
    if (
        card.points is None
        and view.velocity
        and (like := most_like(card.scope or "", view.velocity.finished))
    ):
        yield f"Finished, {like.scope}: {like.points:g} pts."
    for need in view.cards:
        if need.key not in (card.depends_on or ()):
            continue
        if need.in_sprint:
            yield f"Needs {text.wall_line(need)}."
        else:
            yield f"Needs {text.backlog([need])}."
            yield from _who_could_take(need, view)


def _who_could_take(card: CardView, view: BoardView) -> Iterator[str]:
    skills = "+".join(card.skills or ())
    for member in view.team:
        if member.room is None:
            continue
        if set(card.skills or ()) <= set(member.skills or ()):
            yield f"{text.team([member])}, has {skills}, {member.room - member.load:g} free."
        else:
            yield f"{text.team([member])}, no {skills}."
