"""What is wrong with a board's sprint, by the checks that grade the game."""

from collections.abc import Iterable

from pydantic import BaseModel

from planning.boards.models import Board, Item
from planning.boards.scenarios import Excerpt, brief
from sprintboard.backlogs.meanings import Urgency
from sprintboard.games.sprint import board as rules
from sprintboard.games.sprint.checks import inspect

URGENT_SHOWN = 20


class Finding(BaseModel):
    check: str
    message: str


class SprintNow:
    """The sprint as the game sees it, with the most urgent of the backlog and any other items given."""

    def __init__(self, board: Board, more: Iterable[Item] = ()) -> None:
        sprint = brief(board.stories.filter(in_sprint=True).order_by("urgency", "position"))
        urgent = brief(
            board.stories.filter(in_sprint=False, urgency=Urgency.HIGHEST).order_by("position")[:URGENT_SHOWN]
        )
        self.excerpt = Excerpt(board, [*sprint, *more, *urgent])
        # With no answer key, every P0 is owed.
        self.game = rules.Board(
            self.excerpt.scenario(sound_plan={item.handle: "" for item in (*sprint, *urgent)})
        )
        self.plan = self.game.first_plan()
        for key, item in self.excerpt.items.items():
            self.plan.notes[key] = tuple(item.notes)
            if item.flag:
                self.plan.flags[key] = item.flag

    def findings(self) -> list[Finding]:
        found = inspect(self.game, self.plan)
        return [Finding(check=check, message=one.message) for check in found for one in found[check]]
