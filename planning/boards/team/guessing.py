"""A first guess at a board's team and its pace, which stands until the owner sets the team."""

from collections import Counter

from planning.boards.models import Board
from planning.boards.planning.pace import past_pace
from planning.boards.sprints.selectors import names_closed_here
from planning.boards.team.members import MAX_TEAM_SIZE
from planning.boards.writing.pieces import save_rows

# When an export names no more people than this, they are all taken to be on the team.
SMALL_TEAM = 12


def guess_team(board: Board) -> None:
    """Those who hold the sprint's work, or everyone when they are few, at the pace that they have shown."""
    team = board.members.all()
    if team.count() > SMALL_TEAM:
        stories_held = Counter(board.stories.exclude(holder=None).values_list("holder", flat=True))
        team = team.filter(pk__in=[member_id for member_id, _ in stories_held.most_common(MAX_TEAM_SIZE)])
    board.members.filter(on_team=True).update(on_team=False)
    team.update(on_team=True)

    pace = past_pace(board)
    if pace is None:
        return
    if not names_closed_here(board):
        board.velocity = pace.velocity
    members = list(board.members.filter(on_team=True))
    for member in members:
        member.capacity = pace.capacities.get(member.pk, pace.usual_capacity or member.capacity)
    save_rows(members, ["capacity"])
