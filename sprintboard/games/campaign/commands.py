"""The campaign's commands. One step may hold several, one to a line."""

from pydantic import Field

from sprintboard.domain.command_line import Command
from sprintboard.games.core.types import Action

UNDO = "UNDO"
MAX_LINES = 250
MAX_IDS = 400
NOTES_KEPT = 12

COMMANDS = {
    command.verb: command
    for command in (
        Command(
            "VIEW_FEATURE",
            "[ids]",
            "pitch, thread and stories; all open ones if no id",
            "investigate",
            0,
            MAX_IDS,
        ),
        Command("VIEW_STORY", "ids", "stories in full", "investigate", 1, MAX_IDS),
        Command("VIEW_TEAM", "", "skills, absences, and who took how long over what", "investigate"),
        Command("VIEW_STAKEHOLDERS", "", "what each claimed before, and what it earned", "investigate"),
        Command("VIEW_SPRINT", "", "the sprint's stories in order, and your notes", "investigate"),
        Command("VIEW_BACKLOG", "", "all open work in order", "investigate"),
        Command(
            "SEARCH_BACKLOG", "words", "work with all these words", "investigate", 1, 1, ends_in_text=True
        ),
        Command("HELP", "", "this list", "investigate"),
        Command(
            "ASK", "name feature", "another stakeholder's figure for its value; half a day", "plan", 2, 2
        ),
        Command("SPIKE", "story", "its size, to within a tenth; half a day", "plan", 1, 1),
        Command("RANK", "ids", "to the top in this order, each after its prerequisites", "plan", 1, MAX_IDS),
        Command(
            "ADD_TO_SPRINT", "ids", "ranks them just high enough to be in the sprint", "plan", 1, MAX_IDS
        ),
        Command("REMOVE_FROM_SPRINT", "ids", "stops work on them; to the bottom", "plan", 1, MAX_IDS),
        Command("ASSIGN", "stories name", "only they may take these", "plan", 2, MAX_IDS),
        Command("UNASSIGN", "ids", "puts them down, for anyone to take", "plan", 1, MAX_IDS),
        Command("FORECAST", "feature chance", "0 to 1: live by the sprint's end", "plan", 2, 2),
        Command(
            "NOTE",
            "text",
            f"your last {NOTES_KEPT} are shown at each sprint's start",
            "plan",
            1,
            1,
            ends_in_text=True,
        ),
        Command("ADVANCE", "[days]", "works until the sprint ends or a decision is needed", "plan", 0, 1),
        Command("AUTOPILOT", "", "plays out the rest as it stands, and ends the episode", "plan"),
    )
}
CLOCK_VERBS = ("ADVANCE", "AUTOPILOT")
HELP = "\n".join(f"{command.usage}: {command.summary}" for command in COMMANDS.values())


class CampaignAction(Action):
    command: str = Field(
        description="One command to a line, such as 'RANK F3 F1' and then 'ADVANCE'. HELP lists them."
    )
