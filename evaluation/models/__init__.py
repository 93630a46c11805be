from evaluation.models.agents import Agent, AgentConfig
from evaluation.models.budgets import Budget, BudgetPolicy, Hold
from evaluation.models.jobs import Exchange, Job, ModelErrorCount, Turn, Worker
from evaluation.models.ranking import Listing, Total
from evaluation.models.runs import Run
from evaluation.models.suites import Suite, new_salt
from evaluation.models.training import TrainingRun, TrainingStage

# The first migration refers to `new_salt` at this path.
__all__ = [
    "Agent",
    "AgentConfig",
    "Budget",
    "BudgetPolicy",
    "Exchange",
    "Hold",
    "Job",
    "Listing",
    "ModelErrorCount",
    "Run",
    "Suite",
    "Total",
    "TrainingRun",
    "TrainingStage",
    "Turn",
    "Worker",
    "new_salt",
]
