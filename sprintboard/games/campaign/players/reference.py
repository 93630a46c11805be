"""Infers, asks and replans, from observations alone."""

from itertools import islice
from random import Random
from typing import Literal

from sprintboard.games.campaign.engine.earnings import is_live
from sprintboard.games.campaign.engine.planner import Planner
from sprintboard.games.campaign.engine.plans import Plan, in_the_way, own_queues
from sprintboard.games.campaign.engine.project import queues_for
from sprintboard.games.campaign.engine.simulation import Simulation
from sprintboard.games.campaign.players.beliefs import Beliefs
from sprintboard.games.campaign.players.imagining import Imagination
from sprintboard.games.campaign.players.orders import follow, forecast_lines, step
from sprintboard.games.campaign.players.wits import Wits
from sprintboard.games.campaign.scenario import SPRINT_DAYS
from sprintboard.games.campaign.views import BoardView, CampaignObservation, FeatureView
from sprintboard.games.core.players import Moves

_FIRST_TRIES, _SPRINT_TRIES, _NEWS_TRIES = 1000, 300, 80
_POLISH = 20
_STORIES_AHEAD = 5
"""For each person. It says no more of its schedule than that, since the rest will change."""
_FORECAST_DRAWS = 16
_UNSURE = 0.45
"""A belief with a wider spread than this is worth half a day to narrow."""
_LOOK_AHEAD = 18
"""It inquires only about work that could start within this many days."""


class Lead:
    def __init__(self, wits: Wits, rng: Random) -> None:
        self.wits, self.rng = wits, rng
        self.imagination = Imagination()
        self.plan: Plan | None = None

    def moves(self, observation: CampaignObservation) -> Moves[CampaignObservation]:
        observation = yield step(["VIEW_STAKEHOLDERS", "VIEW_TEAM", "VIEW_FEATURE"])
        while True:
            lines: list[str] = []
            if self.wits.replanning or self.plan is None:
                for inquire in (self.questions, self.spikes):
                    if inquiries := inquire(Beliefs(observation.board, self.wits)):
                        observation = yield step(inquiries)
                lines = self.replan(observation.board)
            if observation.board.is_sprint_start and self.wits.forecasts:
                if lines:
                    observation = yield step(lines)
                lines = forecast_lines(self.forecast(observation.board))
            observation = yield step([*lines, "ADVANCE"])

    def contenders(self, beliefs: Beliefs, hopes_for: Literal["value", "effort"]) -> list[FeatureView]:
        """The features that may be next if their value or their effort turns out well, best first."""
        board = beliefs.board
        stories = {story.key: story for story in board.stories}
        days_paid = board.days + board.tail_days - board.day

        def effort(feature: FeatureView) -> float:
            efforts = [beliefs.effort(stories[key]) for key in feature.stories if not stories[key].done_on]
            return sum(each.deviation(-0.7) if hopes_for == "effort" else each.mean for each in efforts)

        def promise(feature: FeatureView) -> float:
            value, deadline = beliefs.value(feature), feature.deadline
            at_stake = deadline.amount if deadline and not deadline.result else 0
            daily = value.deviation(1) if hopes_for == "value" else value.mean
            return (daily + at_stake / days_paid) / effort(feature)

        room, chosen = len(board.team) * min(_LOOK_AHEAD, board.days - board.day), []
        for feature in sorted(
            (each for each in board.features if not each.live_on), key=promise, reverse=True
        ):
            if room <= 0:
                break
            room -= round(effort(feature))
            if not any(stories[key].spent or stories[key].state == "doing" for key in feature.stories):
                chosen.append(feature)
        return chosen

    def questions(self, beliefs: Beliefs) -> list[str]:
        best_known = sorted(beliefs.biases, key=lambda name: beliefs.biases[name].variance)
        return [
            f"ASK {next(name for name in best_known if name != feature.sponsor)} {feature.key}"
            for feature in (self.contenders(beliefs, "value") if self.wits.questions else ())
            if beliefs.value(feature).spread > _UNSURE and not feature.answers and len(best_known) > 1
        ]

    def spikes(self, beliefs: Beliefs) -> list[str]:
        features = self.contenders(beliefs, "effort") if self.wits.spikes else []
        keys = {key for feature in features for key in feature.stories}
        return [
            f"SPIKE {story.key}"
            for story in beliefs.board.stories
            if story.key in keys and story.estimate >= 3 and beliefs.effort(story).spread > 0.7
        ]

    def replan(self, board: BoardView) -> list[str]:
        start = self.imagination.simulation(Beliefs(board, self.wits))
        planner = Planner(start, self.rng)
        if self.plan is None:
            self.plan = planner.improve(planner.first_plan, _FIRST_TRIES)
        else:
            tries = _SPRINT_TRIES if board.is_sprint_start else _NEWS_TRIES
            self.plan = planner.improve(planner.carried_over(self.plan), tries)
        schedule, keys = planner.schedule(planner.polish(self.plan, _POLISH)), self.imagination.keys
        if self.wits.replanning:
            schedule = dict(islice(schedule.items(), _STORIES_AHEAD * len(board.team)))

        start = start.fork()
        put_down = [story for story, owner in schedule.items() if start.holder(story) not in (None, owner)]
        for story in put_down:
            start.put_down(story)
        put_down += in_the_way(start, own_queues(schedule, len(board.team)))
        owners = {keys[story]: board.team[person].name for story, person in schedule.items()}
        return follow(
            board, list(owners), owners if self.wits.paces else {}, [keys[story] for story in put_down]
        )

    def forecast(self, board: BoardView) -> dict[str, float]:
        """Plays the sprint as it is now planned, with efforts and paces drawn from its beliefs."""
        beliefs, live = Beliefs(board, self.wits), dict.fromkeys(board.to_forecast, 0)
        open_features = [feature.key for feature in board.features if feature.live_on is None]
        for _ in range(_FORECAST_DRAWS):
            simulation = self.imagination.simulation(beliefs, self.rng)
            self._play_as_planned(board, simulation)
            for key, prize in zip(open_features, simulation.world.prizes, strict=True):
                if key in live:
                    live[key] += is_live(simulation, prize)
        return {key: (count + 0.3) / (_FORECAST_DRAWS + 1) for key, count in live.items()}

    def _play_as_planned(self, board: BoardView, simulation: Simulation) -> None:
        index_of = {key: index for index, key in enumerate(self.imagination.keys)}
        people = {developer.name: index for index, developer in enumerate(board.team)}
        waiting = [story for story in board.stories if story.state in ("backlog", "sprint")]
        owners = {index_of[story.key]: people[story.owner] for story in waiting if story.owner}
        simulation.run(
            queues_for(simulation.world, [index_of[story.key] for story in waiting], owners), SPRINT_DAYS
        )
