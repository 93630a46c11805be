from evaluation.models.agents import Agent, AgentConfig
from evaluation.models.jobs import Exchange, Job, Turn, Worker
from evaluation.models.runs import Run
from evaluation.models.suites import Suite, new_salt

# The first migration refers to `new_salt` at this path.
__all__ = ["Agent", "AgentConfig", "Exchange", "Job", "Run", "Suite", "Turn", "Worker", "new_salt"]
