"""What each role is told, and the template of each document."""

from collections.abc import Iterator

from sprintboard.games.product.roles import PHASES, RESTS_ON, USUAL_ACTION, DocumentName, Role
from sprintboard.games.product.views import ProductObservation

_FINDINGS = "- FIND-1 (DOCUMENT): the item's id first, then what is wrong with it."
TEMPLATES: dict[DocumentName, str] = {
    "RESEARCH": "# Research\n\n## Overview\n\n## Needs\n\n- NEED-1: its subject. Why it is real (EV-?, EV-?)",
    "PRD": "# Product requirements\n\n## Overview\n\n## Features\n\n- REQ-1: its subject. When it is done "
    "(NEED-?)",
    "TRD": "# Technical requirements\n\n## Stack\n\n- TECH-?: its name, $? a month. Provides subject "
    "(REQ-?), subject (REQ-?)\n\n## Data model\n\n## Security",
    "ARCHITECTURE": "# Architecture\n\n## Components\n\n- COMP-1: its name. Handles subject (REQ-?), on "
    "TECH-?\n\n## Scaling",
    "TASKS": "# Tasks\n\n## Implementation\n\n- TASK-1: Build subject (REQ-?, COMP-?). ? points. After "
    "TASK-?",
    "ROADMAP": "# Roadmap\n\n## Milestones\n\n- MS-1: subject (TASK-?), subject (TASK-?)",
    "VALIDATION": f"# Validation\n\n## Findings\n\n{_FINDINGS}",
    "STRATEGY": f"# Strategy\n\n## Decision\n\n## Reasons for a revision\n\n{_FINDINGS}",
}

DUTIES: dict[Role, str] = {
    "maya": "Write one NEED for each real need, citing all its sound evidence and nothing else.",
    "elon": "Write a REQ for each NEED, citing that one need. Invent none.",
    "jordan": "In the TRD, choose the cheapest technologies that serve every REQ and enough users, under "
    "their catalogue ids. In ARCHITECTURE, give every REQ a COMP, with at most three to a component.",
    "robert": "In TASKS, give every REQ a TASK with points near the typical effort, citing the tasks that it "
    "waits for. In ROADMAP, MS-n is sprint n: plan each task once, within capacity, no earlier than what "
    "it waits for, and finish as soon as you can.",
    "taylor": "Check every document against the desks and against the one before it. Write one FIND for each "
    "defect, and none if the plan is sound. Mark a mere remark '(suggestion)' or '(question)'.",
    "sam": "If the plan is sound, use APPROVE_STRATEGY. Otherwise use REQUEST_REVISION, with one FIND for "
    "each real defect. Taylor can miss things and can be wrong, so check the documents yourself.",
}


def instructions(role: Role) -> str:
    return (
        f"You are {role.capitalize()}, who leads {PHASES[role]} in a team that plans a product. "
        f"{DUTIES[role]}\n"
        "An item is a list entry or a table row that begins with its id. It counts only if it cites the "
        "ids that it rests on and names their subjects.\n"
        "Reply with the action type alone on the first line, then the whole document in Markdown."
    )


def briefing(seen: ProductObservation) -> Iterator[str]:
    """All that a role needs when its turn begins."""
    brief, due = seen.brief, seen.document_due
    yield f"Brief: {brief.description}"
    if brief.sections:
        yield f"Between them, the documents need these sections: {', '.join(brief.sections)}."
    if brief.keywords:
        yield f"They should mention: {', '.join(brief.keywords)}."
    if desk := list(seen.desk.lines()):
        yield "\n".join(["Your desk:", *desk])
    for document in seen.documents:
        is_needed = due and (document.name in RESTS_ON[due] or seen.current_agent == "sam")
        if document.version and (is_needed or document.author == seen.current_agent):
            yield f"=== {document.name}, v{document.version}, {document.status} ===\n{document.content}"
    for note in seen.unresolved_feedback:
        if note.addressee == seen.current_agent:
            yield f"From {note.sender}, on {note.document}: {note.comment}"


def assignment(due: DocumentName) -> str:
    return f"Write {due}, with an action such as {USUAL_ACTION[due]}. Template:\n{TEMPLATES[due]}"
