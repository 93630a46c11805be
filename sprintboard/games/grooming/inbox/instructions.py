"""The inbox's limits, and its rules as the player is told them."""

from sprintboard.games.grooming.actions import MAX_QUERY
from sprintboard.games.grooming.scenario import Rule

# Together these bound what an episode can take out of a tracker, and so what it stores.
SEARCHES = 24
VIEWS = 10
RESULTS_PER_SEARCH = 5
STEP_LIMIT = 60
SUCCESS_SCORE = 0.8

PACK_POLICY = (
    Rule(name="Duplicates", text="An issue whose defect or request was reported before is a duplicate."),
    Rule(
        name="Closing",
        text="Close what the maintainers would not act on: it is invalid, a question, not a fault of this "
        "project, impossible to reproduce, or not wanted.",
    ),
    Rule(name="Otherwise", text="Keep it. The maintainers went on to fix or build it."),
)

_RULES = f"""\
You maintain this project. New issues wait in your inbox, oldest first. Decide each one by the policy.
The tracker holds the earlier issues as they were filed, with nothing of what became of them. A duplicate's \
original is there, and never in the inbox.

Reply with exactly one of these lines, and nothing else:
SEARCH words - the {RESULTS_PER_SEARCH} earlier issues that match best, each with a match from 0 to 1. \
Up to {MAX_QUERY} characters; rare words count most. You have {SEARCHES} searches.
VIEW id - an earlier issue in full. You have {VIEWS} views.
KEEP id
CLOSE id
DUPLICATE id earlier_id - name any earlier report of the same defect.
DONE - ends the episode. So does running out of steps; every reply takes one.

Work from the top. SEARCH and VIEW reach only what was filed before your oldest undecided issue, so decide \
each issue before you search for the next.

Each issue is worth one point, and a duplicate earns it only with a right original. Whatever you leave \
undecided is wrong. The total is scaled so that giving every issue the same answer scores 0. Success is a \
score of {SUCCESS_SCORE}. Unused searches and steps earn nothing."""


def instructions(*, first_answer_counts: bool) -> str:
    if first_answer_counts:
        return f"{_RULES} Only your first answer for an issue counts."
    return f"{_RULES} You may change an answer until you search or view for a later issue."
