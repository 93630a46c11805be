"""A proposal as REST and MCP give it."""

from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from planning.proposals.models import AgentProposal
from planning.proposals.reviews import Review, review
from planning.proposals.trial import StoryDiff, Trial


class ProposalSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    title: str
    state: str = Field(description="open, accepted, declined or withdrawn.")
    author_name: str
    agent_name: str
    created: datetime
    closed: datetime | None
    closed_by: str
    comment: str = Field(description="The reviewer's.")


class ProposalDetail(ProposalSummary):
    reasoning: str
    commands: list[str]
    diff: list[StoryDiff] = Field(description="As it was proposed.")
    applied: list[StoryDiff] | None = Field(description="What accepting it did, which may be only a part.")
    trial: Trial | None = Field(default=None, description="While it is open, what it would do now.")
    obstacle: str | None = Field(default=None, description="Why it can no longer be accepted.")
    changed_since: tuple[str, ...] = Field(
        default=(), description="Stories where `trial` differs from `diff`."
    )

    @classmethod
    def of(cls, proposal: AgentProposal) -> Self:
        now = review(proposal) if proposal.is_open else Review(None)
        return cls.model_validate(proposal).model_copy(update=now._asdict())
