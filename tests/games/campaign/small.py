"""Campaigns small enough to work out on paper."""

from functools import cache

import sprintboard
from sprintboard.games.campaign.game import GAME
from sprintboard.games.campaign.generator.campaigns import draft_campaign
from sprintboard.games.campaign.scenario import CampaignScenario, Hindsight
from sprintboard.games.core.seeding import derive_rng

SCALE = Hindsight(value=10_000, autopilot=0, schedule=())


def story(key, effort=2, **fields):
    kind = {"F": "feature", "C": "cleanup", "W": "precaution", "I": "incident"}[key[0]]
    usual = {"title": f"Story {key}", "kind": kind, "skill": "web", "estimate": effort, "effort": effort}
    return {"key": key, "feature": key[:2] if kind == "feature" else None, **usual, **fields}


def developer(name="Ana", **fields):
    return {"name": name, "pace": {"web": 1}, **fields}


def campaign(*stories, team=None, sprints=1, modules=(), **features):
    """Each feature earns $100 a day, unless a keyword such as `F1={"value": 5}` says otherwise."""
    keys = dict.fromkeys(each["feature"] for each in stories if each["feature"])
    usual = {"sponsor": "Sol", "claim": 300, "value": 100}
    return CampaignScenario(
        id="small",
        title="Small",
        briefing="Go.",
        sprints=sprints,
        tail_days=0,
        team=team or [developer()],
        stakeholders=[{"name": "Sol", "role": "founder", "bias": 3}, {"name": "Tam", "role": "analyst"}],
        modules=modules,
        features=[{"key": key, "title": f"Feature {key}", **usual, **features.get(key, {})} for key in keys],
        stories=stories,
        hindsight=SCALE,
    )


@cache
def drafted(task_id, seed):
    """A generated campaign without its slow search."""
    scenario = draft_campaign(GAME.task(task_id), "train", derive_rng("test", seed))
    return scenario.model_copy(update={"hindsight": SCALE})


class Table:
    def __init__(self, scenario, mode="exam"):
        self.env = sprintboard.Environment(GAME, scenario, mode=mode)
        self.seen = self.env.reset()

    def send(self, *lines):
        self.seen = self.env.step({"command": "\n".join(lines)}).observation
        return self.seen

    def play(self, *lines):
        assert self.send(*lines).error is None
        return self

    def finish(self, *lines):
        return self.play(*lines, "AUTOPILOT")

    def card(self, key):
        return next(each for each in self.seen.board.stories if each.key == key)

    def done_on(self, *keys):
        return [self.card(key).done_on for key in keys]

    @property
    def value(self):
        return self.env.grade().details["value"]
