"""One campaign under way: the project, and all that its player has asked, said and been told."""

from copy import copy, deepcopy
from typing import Self

from sprintboard.games.campaign.engine.earnings import earned_by
from sprintboard.games.campaign.engine.project import Project
from sprintboard.games.campaign.engine.world import true_world
from sprintboard.games.campaign.play.sprints import Sprint
from sprintboard.games.campaign.scenario import CampaignScenario
from sprintboard.games.campaign.views import Answer


class CampaignState:
    def __init__(self, scenario: CampaignScenario) -> None:
        self.scenario = scenario
        self.world = true_world(scenario)
        self.project = Project(self.world)
        self.sprints = [Sprint(1)]
        self.started_on: dict[int, int] = {}
        self.earnings: list[int] = []
        self.answers: dict[int, tuple[Answer, ...]] = {}
        self.spikes: dict[int, float] = {}
        self.notes: list[str] = []

    @property
    def day(self) -> int:
        return self.project.day

    @property
    def is_over(self) -> bool:
        return self.project.simulation.is_over

    @property
    def sprint(self) -> Sprint:
        return self.sprints[-1]

    def work_a_day(self) -> None:
        project, simulation, sprint, day = self.project, self.project.simulation, self.sprint, self.day
        if not sprint.has_begun:
            sprint.begin(project)
        earlier_starts = len(simulation.starts)
        in_hand = {story for story in simulation.current if story is not None}
        project.work_a_day()
        started = {story: day for story, _ in simulation.starts[earlier_starts:]}
        self.started_on = started | self.started_on
        sprint.record_day(project, in_hand | set(started))
        self.earnings.append(earned_by(simulation, day))
        if day == sprint.last_day and not self.is_over:
            self.sprints.append(Sprint(sprint.number + 1))

    def played_out(self) -> Self:
        """How it ends if the autopilot takes over now. This campaign is left as it is."""
        if self.is_over:
            return self
        twin = copy(self)
        twin.project, twin.earnings = self.project.fork(), [*self.earnings]
        twin.sprints = [*self.sprints[:-1], deepcopy(self.sprint)]
        while not twin.is_over:
            twin.work_a_day()
        return twin
