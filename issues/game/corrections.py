"""Tells a person in train mode that changing an answer does not change their grade."""

import json
from typing import cast

from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.stepping import checkout
from sprintboard.games.grooming.actions import LOOK_UPS, GroomingAction, read_move
from sprintboard.games.grooming.grading import in_words
from sprintboard.games.grooming.inbox.match import InboxMatch
from sprintboard.games.grooming.match import GroomingMatch
from sprintboard.games.grooming.plain_words import plain_answer


def remark_on_correction(episode: Episode) -> str:
    """Empty unless the last move left an item with an answer other than the one that is graded."""
    step = episode.steps.last() if episode.mode == "train" else None
    if step is None or step.error:
        return ""
    with checkout(episode) as loaded:
        action = cast(GroomingAction, loaded.env.game.read_action(json.loads(step.action)))
        move = None if action.action_type in LOOK_UPS else read_move(action)
        match = cast(GroomingMatch | InboxMatch, loaded.env.match)
        if move is None or match.graded_answers[move.item] == match.answers[move.item]:
            return ""
        graded = plain_answer(in_words(match.graded_answers[move.item]))
    return f"In train mode your first answer counts, so #{move.item} is still graded as {graded}."
