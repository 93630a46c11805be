"""A grooming scenario as authors write it. It holds the answer key, so players never see this type."""

from operator import not_
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from sprintboard.domain.triage import Decision, Priority, TriageDecision
from sprintboard.frozen import Frozen
from sprintboard.games.core.types import Scenario

AuthorType = Literal["first_timer", "user", "contributor", "maintainer", "bot"]
AUTHOR_TYPES: tuple[AuthorType, ...] = get_args(AuthorType)

MAX_ITEM_NUMBER = 2_000_000_000

Line = Annotated[str, Field(min_length=1, max_length=500)]
ItemNumber = Annotated[int, Field(ge=1, le=MAX_ITEM_NUMBER)]


class Rule(Frozen):
    name: Annotated[str, Field(min_length=1, max_length=60)]
    text: Annotated[str, Field(min_length=1, max_length=2_000)]


class Report(Frozen):
    """What anyone can read of an issue or a pull request."""

    id: ItemNumber
    title: Line
    body: str = Field(default="", max_length=20_000)
    labels: tuple[Line, ...] = ()
    author_type: AuthorType = "user"
    age_days: int = Field(default=0, ge=0, le=100_000, description="Days since its last activity.")
    linked_prs: tuple[ItemNumber, ...] = ()
    is_pr: bool = False


class Issue(Report):
    decision: Decision
    priority: Priority | None = None
    duplicate_of: ItemNumber | None = None
    security: bool = False
    rule: Line = Field(description="The name of the policy rule that decides it.")
    evidence: tuple[Line, ...] = Field(default=(), description="Quotes from it that decide it.")

    @property
    def right_answer(self) -> TriageDecision[int]:
        return TriageDecision(self.decision, self.priority, self.duplicate_of)

    @model_validator(mode="after")
    def _check_answer(self) -> Self:
        if (self.decision == "keep") != (self.priority is not None):
            raise ValueError("an issue has a priority if, and only if, its decision is keep")
        if (self.decision == "duplicate") != (self.duplicate_of is not None):
            raise ValueError("an issue has duplicate_of if, and only if, its decision is duplicate")
        if self.security and self.priority != "next_release":
            raise ValueError("a security report must be kept for the next release")
        return self


class GroomingScenario(Scenario):
    game: Literal["grooming"] = "grooming"
    project: Line
    max_steps: int = Field(default=150, ge=1, le=5_000)
    policy: tuple[Rule, ...] = Field(min_length=1)
    issues: tuple[Issue, ...] = ()
    inbox: tuple[ItemNumber, ...] = Field(
        default=(),
        exclude_if=not_,
        description="If given, only these issues are decided, oldest first. The others can be searched.",
    )
    pack: str | None = Field(
        default=None, exclude_if=not_, description="The digest of the pack that holds the inbox's issues."
    )

    @property
    def policy_text(self) -> str:
        return "\n".join(f"{rule.name}: {' '.join(rule.text.split())}" for rule in self.policy)

    @model_validator(mode="after")
    def _check_inbox(self) -> Self:
        if self.pack and self.inbox:
            return self
        if self.pack or not self.issues:
            raise ValueError("a scenario needs at least one issue")
        if list(self.inbox) != sorted(set(self.inbox)):
            raise ValueError("the inbox must list each issue once, lowest number first")
        decisions = {issue.id: issue.decision for issue in self.issues}
        for number in self.inbox:
            if decisions.get(number) in (None, "need-info"):
                raise ValueError(
                    f"the inbox has {number}, which is no issue to keep, close or mark duplicate"
                )
        return self

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        rules = {rule.name for rule in self.policy}
        if len(rules) < len(self.policy):
            raise ValueError("two policy rules have the same name")
        earlier: set[int] = set()
        for issue in sorted(self.issues, key=lambda issue: issue.id):
            if issue.id in earlier:
                raise ValueError(f"the id {issue.id} is used twice")
            if issue.duplicate_of is not None and issue.duplicate_of not in earlier:
                raise ValueError(
                    f"issue {issue.id} duplicates {issue.duplicate_of}, which is no earlier issue"
                )
            if issue.rule not in rules:
                raise ValueError(f"issue {issue.id} is decided by '{issue.rule}', which is not in the policy")
            earlier.add(issue.id)
        return self
