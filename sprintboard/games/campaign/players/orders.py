"""Writes the commands that make the team follow a schedule."""

from collections.abc import Iterable, Mapping, Sequence

from sprintboard.games.campaign.views import BoardView


def step(lines: Iterable[str]) -> dict[str, str]:
    return {"command": "\n".join(lines)}


def follow(
    board: BoardView, order: Sequence[str], owners: Mapping[str, str], put_down: Sequence[str]
) -> list[str]:
    """Puts these stories first, with these owners. Others are freed. It says only what is new."""
    open_stories = [story for story in board.stories if story.state != "done" and story.kind != "incident"]
    ranked = [story.key for story in open_stories]
    lines = [] if list(order) == ranked[: len(order)] else [f"RANK {' '.join(order)}"]
    waiting = {story.key: story.owner for story in open_stories if story.state != "doing"}
    if freed := [*put_down, *(key for key, owner in waiting.items() if owner and key not in owners)]:
        lines.append(f"UNASSIGN {' '.join(freed)}")
    waiting |= dict.fromkeys(freed)
    order = [key for key in order if key in waiting]
    for developer in board.team:
        if own := [key for key in order if owners.get(key) == developer.name != waiting[key]]:
            lines.append(f"ASSIGN {' '.join(own)} {developer.name}")
    return lines


def forecast_lines(chances: Mapping[str, float]) -> list[str]:
    return [f"FORECAST {key} {chance:.2g}" for key, chance in chances.items()]
