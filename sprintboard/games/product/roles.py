"""The six roles, their action types, and the documents that those write."""

from typing import Literal, get_args

Role = Literal["maya", "elon", "jordan", "robert", "taylor", "sam"]
DocumentName = Literal["RESEARCH", "PRD", "TRD", "ARCHITECTURE", "TASKS", "ROADMAP", "VALIDATION", "STRATEGY"]

ROLES: tuple[Role, ...] = get_args(Role)
DOCUMENTS: tuple[DocumentName, ...] = get_args(DocumentName)
PLAN = DOCUMENTS[:6]
REVIEWERS = ROLES[4:]

PHASES = dict(
    zip(ROLES, ("research", "product", "architecture", "execution", "validation", "strategy"), strict=True)
)
OWNERS: dict[DocumentName, Role] = dict(
    zip(DOCUMENTS, ("maya", "elon", "jordan", "jordan", "robert", "robert", "taylor", "sam"), strict=True)
)
RESTS_ON: dict[DocumentName, tuple[DocumentName, ...]] = {
    "RESEARCH": (),
    "PRD": ("RESEARCH",),
    "TRD": ("PRD",),
    "ARCHITECTURE": ("PRD", "TRD"),
    "TASKS": ("PRD", "ARCHITECTURE"),
    "ROADMAP": ("TASKS",),
    "VALIDATION": PLAN,
    "STRATEGY": ("VALIDATION",),
}
ITEM_KINDS = dict(zip(DOCUMENTS, ("NEED", "REQ", "TECH", "COMP", "TASK", "MS", "FIND", "FIND"), strict=True))

APPROVE, REVISE = "APPROVE_STRATEGY", "REQUEST_REVISION"
END, UNDO = "END_EPISODE", "UNDO"
_TYPES: dict[DocumentName, str] = {
    "RESEARCH": "SUMMARIZE_INSIGHTS SEARCH_MARKET ANALYZE_COMPETITORS VALIDATE_PROBLEM "
    "IDENTIFY_OPPORTUNITIES",
    "PRD": "WRITE_PRD DEFINE_FEATURES IDENTIFY_USER_PERSONA PRIORITIZE_FEATURES DEFINE_SUCCESS_METRICS",
    "TRD": "WRITE_TRD SELECT_TECH_STACK DEFINE_APIS DESIGN_DATA_MODEL",
    "ARCHITECTURE": "DESIGN_ARCHITECTURE",
    "TASKS": "BREAK_INTO_TASKS PLAN_SPRINTS DEFINE_DEPENDENCIES",
    "ROADMAP": "CREATE_ROADMAP ESTIMATE_TIMELINES",
    "VALIDATION": "REVIEW_DOCUMENTS CHECK_CONSISTENCY VALIDATE_CLAIMS IDENTIFY_RISKS SCORE_PLAN",
    "STRATEGY": f"{APPROVE} {REVISE} SET_DIRECTION REVIEW_PLAN PRIORITIZE_OBJECTIVES",
}
WRITES = {action: document for document, actions in _TYPES.items() for action in actions.split()}
USUAL_ACTION = {document: actions.split()[0] for document, actions in _TYPES.items()}


def actions_of(role: Role) -> tuple[str, ...]:
    return tuple(action for action, document in WRITES.items() if OWNERS[document] == role)
