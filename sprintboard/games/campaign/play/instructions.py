"""The rules, as every player is told them."""

from sprintboard.games.campaign.commands import HELP

RULES = {
    "Goal": (
        "Earn as much as you can. A feature earns its true value for each day after all its stories are "
        "done, until some days past the campaign's end. Half a feature earns nothing. A contract pays once "
        "if its feature is done by that day; a fine is charged if it is not. An incident costs money for "
        "each day of the campaign that it is open. There is far more work than fits."
    ),
    "Work": (
        "Someone who is free takes the highest ready story assigned to them, or else the highest ready "
        "unassigned one in their skills, and stays with it until it is done. A story is ready on the day "
        "after its prerequisites are done, once any supplier has delivered. A begun story keeps its progress "
        "but grows by half a day each time it is put down, whether by you or for an incident. The sprint is "
        "simply the top of the order, as far as its estimates fit."
    ),
    "Value": (
        "A sponsor's claim is a guess, often out by a factor of two and at times by five, times their bias, "
        "which their record shows. Comments in threads are honest, and may show that a claim is far off or "
        "that a date does not bind. ASK gets another stakeholder's figure: within a quarter of the "
        "truth, times that person's own bias."
    ),
    "Effort": (
        "A story takes its size, times its owner's pace, times its module's debt. An ordinary story's size "
        "averages three quarters of its estimate, and lies between half and twice that. A description may "
        "hint at far less, or at several times more; SPIKE finds out. Once a story has used up its estimate, "
        "its true time left is shown. A person's pace in each skill is hidden, and their record of ordinary "
        "stories is a rough guide; outside their skills it is 2. Debt applies to stories begun up to and on "
        "the day that its cleanup is done. Each ASK or SPIKE takes half of one person's day, shared among "
        "the team."
    ),
    "Events": (
        "Requests arrive, and urgent ones jump to the top. People fall ill or leave, and suppliers slip. A "
        "warning brings a precaution to the bottom of the order. Its text shows whether the danger is real; "
        "if so, an incident follows unless the precaution is done on an earlier day. Small incidents come "
        "unannounced every few days. Each interrupts someone who has the skill; ASSIGN can move it."
    ),
    "Score": (
        "Delivery, D, is 0 for what the autopilot earns if you do nothing, and 1 for the best plan that a "
        "search found with hindsight. The score is D x (0.85 + 0.15 F). F grades your forecasts by Brier "
        "score, from 0 for always saying 0.5 to 1 for certain and right. On each sprint's first day, "
        "forecast every feature that has a story in the sprint once you have planned it; one left out "
        "counts as 0.5, and one that nobody then works on is not graded."
    ),
}

INSTRUCTIONS = "\n".join(
    [
        "You lead a software team through sprints of 10 days.",
        *(f"{heading}. {rule}" for heading, rule in RULES.items()),
        "",
        "Reply with commands, one to a line, with ADVANCE or AUTOPILOT last if at all. If one is refused, "
        "none is run. Looking costs the team nothing. Ids name features or stories. Only the current "
        "sprint's turns may stay in view, so NOTE what you will need. If your steps run out, the autopilot "
        "finishes.",
        HELP,
    ]
)
