"""The tables of real boards."""

from planning.boards.models.boards import TASK_PREFIX, Board, GuestDemo, Member
from planning.boards.models.changes import Change, ChangePart, JournalEntry
from planning.boards.models.items import DESCRIPTION_PREVIEW_LENGTH, Item, Link
from planning.boards.models.jobs import Job
from planning.boards.models.plans import CycleCache, Proposal
from planning.boards.models.sprints import MAX_SPRINT_NAME, Sprint
from planning.boards.models.uploads import Upload, UploadPart

__all__ = [
    "DESCRIPTION_PREVIEW_LENGTH",
    "MAX_SPRINT_NAME",
    "TASK_PREFIX",
    "Board",
    "Change",
    "ChangePart",
    "CycleCache",
    "GuestDemo",
    "Item",
    "Job",
    "JournalEntry",
    "Link",
    "Member",
    "Proposal",
    "Sprint",
    "Upload",
    "UploadPart",
]
