"""What the player controls: the order of the work, and who has which story."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Literal, NamedTuple, Self

from sprintboard.games.campaign.engine.simulation import NOT_DONE, Queues, Simulation
from sprintboard.games.campaign.engine.world import DAY, World
from sprintboard.games.campaign.scenario import SPRINT_DAYS

DecisionKind = Literal["rank", "assign", "unassign", "add", "remove"]


class Decision(NamedTuple):
    kind: DecisionKind
    stories: tuple[int, ...] = ()
    person: int | None = None


def queues_for(world: World, order: Sequence[int], owners: Mapping[int, int]) -> Queues:
    """Each person's own stories, and then the unowned ones in their skills."""
    unowned = [story for story in order if story not in owners]
    return [
        [story for story in order if owners.get(story) == index]
        + [story for story in unowned if world.work[story].skill in person.pace]
        for index, person in enumerate(world.people)
    ]


class Project:
    """Left alone, it is the autopilot."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.simulation = Simulation(world)
        self._arrivals: dict[int, list[int]] = {}
        for story, work in enumerate(world.work):
            if work.kind != "incident":
                self._arrivals.setdefault(work.arrives_on, []).append(story)
        self.order = self._arrivals.get(1, [])
        """The unfinished stories that have arrived. Incidents are not ranked."""
        self.owners: dict[int, int] = {}
        self._queues: Queues | None = None

    @property
    def day(self) -> int:
        return self.simulation.day

    def fork(self) -> Self:
        twin = copy(self)
        twin.simulation, twin.order, twin.owners = self.simulation.fork(), [*self.order], {**self.owners}
        return twin

    def decide(self, decision: Decision) -> None:
        """Stories that are finished are passed over."""
        stories = self._unfinished(list(decision.stories))
        self._queues = None
        match decision.kind:
            case "rank":
                self._move(self._with_prerequisites(stories), 0)
            case "add":
                self._add_to_sprint(self._with_prerequisites(stories))
            case "remove":
                self._release(stories)
                self._move(stories, len(self.order))
            case "unassign":
                self._release(stories)
            case "assign":
                assert decision.person is not None
                for story in stories:
                    self._assign(story, decision.person)

    def _unfinished(self, stories: list[int]) -> list[int]:
        return [story for story in stories if self.simulation.done_on[story] == NOT_DONE]

    def _with_prerequisites(self, stories: list[int]) -> list[int]:
        return self._unfinished(self.world.with_prerequisites(stories))

    def _move(self, stories: list[int], place: int) -> None:
        moved = set(stories)
        others = [story for story in self.order if story not in moved]
        self.order = [*others[:place], *stories, *others[place:]]

    def _add_to_sprint(self, stories: list[int]) -> None:
        """Ranks the stories as low as they can be and still be in the sprint."""
        wanted, before = set(stories), self.order
        for place in range(len(self.sprint()), -1, -1):
            if wanted <= set(self.sprint()):
                return
            self.order = before
            self._move(stories, place)

    def _release(self, stories: list[int]) -> None:
        for story in stories:
            self.owners.pop(story, None)
            self.simulation.put_down(story)

    def _assign(self, story: int, person: int) -> None:
        simulation = self.simulation
        if simulation.holder(story) == person:
            return
        if self.world.work[story].kind != "incident":
            simulation.put_down(story)
            self.owners[story] = person
        elif story in simulation.opened:
            simulation.put_down(story)
            simulation.interrupt(person, story)

    def sprint(self) -> list[int]:
        """The unfinished stories that fill the team's days left in this sprint, going by their estimates.

        Work in hand comes first, then what is assigned, then the top of the order. Only absences that have
        begun are counted, so the line gives nothing away.
        """
        simulation, world = self.simulation, self.world
        days_left = SPRINT_DAYS - (self.day - 1) % SPRINT_DAYS
        room = DAY * days_left * len(world.present_on[self.day])
        chosen = []
        for person in range(len(world.people)):
            for story in simulation.in_hand(person):
                room -= max(DAY, world.work[story].estimate - simulation.time_spent(story))
                chosen.append(story)
        in_hand = set(chosen)
        for story in sorted(self.order, key=lambda story: story not in self.owners):
            if room <= 0:
                break
            if story not in in_hand:
                room -= world.work[story].estimate
                chosen.append(story)
        return chosen

    def queues(self) -> Queues:
        if self._queues is None:
            self._queues = queues_for(self.world, self.order, self.owners)
        return self._queues

    def work_a_day(self) -> None:
        self.simulation.run(self.queues(), 1)
        self.order = self._unfinished(self.order)
        if arrivals := self._arrivals.get(self.day):
            urgent = [story for story in arrivals if self.world.work[story].urgent]
            self.order = [*urgent, *self.order, *(story for story in arrivals if story not in urgent)]
            self._queues = None
        if leavers := self.world.leavers_by_day.get(self.day):
            self.owners = {story: owner for story, owner in self.owners.items() if owner not in leavers}
            self._queues = None

    def work_to_the_end(self) -> None:
        while not self.simulation.is_over:
            self.work_a_day()
