from evaluation.models.agents import Agent, AgentConfig
from evaluation.models.jobs import Exchange, Job, ModelErrorCount, Turn, Worker
from evaluation.models.ranking import Listing, Total
from evaluation.models.runs import Run
from evaluation.models.suites import Suite, new_salt

# The first migration refers to `new_salt` at this path.
__all__ = [
    "Agent",
    "AgentConfig",
    "Exchange",
    "Job",
    "Listing",
    "ModelErrorCount",
    "Run",
    "Suite",
    "Total",
    "Turn",
    "Worker",
    "new_salt",
]
