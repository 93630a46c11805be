"""`vf-eval sprintboard-campaign`. verifiers finds only top-level modules, so the wheel has this there."""

from sprintboard.harnesses.verifiers_env import GameEnv, GameHarness, GameTaskset

__all__ = ["GameEnv", "GameHarness", "GameTaskset"]
