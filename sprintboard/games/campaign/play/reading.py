"""Reads a step's lines against the campaign as it stands. Nothing changes until all of them are sound."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sprintboard.domain import command_line
from sprintboard.domain.commands import read_developer
from sprintboard.domain.errors import InvalidCommand
from sprintboard.errors import shorten
from sprintboard.games.campaign.commands import CLOCK_VERBS, COMMANDS, MAX_LINES
from sprintboard.games.campaign.engine.earnings import is_live
from sprintboard.games.campaign.engine.simulation import NOT_DONE
from sprintboard.games.campaign.play.state import CampaignState
from sprintboard.games.core.match import BadMove

_CHANCE = re.compile(r"(\d{1,3}(?:\.\d{0,20})?|\.\d{1,20})(%?)", re.ASCII)
_DAYS = re.compile(r"[1-9]\d{0,3}", re.ASCII)


class Order(NamedTuple):
    """A command with its names resolved to indexes."""

    verb: str
    keys: tuple[str, ...] = ()
    stories: tuple[int, ...] = ()
    feature: int = 0
    person: int = 0
    number: float = 0
    text: str = ""


class Reader:
    def __init__(self, state: CampaignState) -> None:
        self.state, self.scenario = state, state.scenario
        self._features = {
            feature.key.casefold(): index for index, feature in enumerate(self.scenario.features)
        }
        self._stories = {story.key.casefold(): index for index, story in enumerate(self.scenario.stories)}

    def read(self, step: str) -> list[Order]:
        lines = [line.strip() for line in step.splitlines() if line.strip()] or [""]
        if len(lines) > MAX_LINES:
            raise BadMove(f"A step holds at most {MAX_LINES} commands; this one has {len(lines):,}.")
        orders: list[Order] = []
        for line in lines:
            try:
                if orders and orders[-1].verb in CLOCK_VERBS:
                    raise InvalidCommand(f"Nothing can follow {orders[-1].verb} in one step.")
                orders.append(self._read_line(line))
            except InvalidCommand as error:
                where = f"Nothing was run, because of '{shorten(line, 40)}'. " if len(lines) > 1 else ""
                raise BadMove(f"{where}{error}") from None
        return orders

    def _read_line(self, line: str) -> Order:
        verb, words = command_line.parse(line, COMMANDS, help_hint="HELP lists the commands.")
        order = Order(verb)
        if COMMANDS[verb].ends_in_text:
            return order._replace(text=words[0])
        if verb == "ADVANCE":
            return order._replace(number=_days(words[0]) if words else self.scenario.days)
        if verb == "FORECAST":
            return self._forecast(order, *words)
        if verb == "ASK":
            return self._question(order, *words)
        if verb == "ASSIGN":
            order = order._replace(person=self._developer(words.pop()))
        ids = [part for word in words for part in word.split(",") if part]
        if words and not ids:
            raise InvalidCommand(f"An id is missing. Use: {COMMANDS[verb].usage}")
        found = dict(map(self._work, ids))
        stories = dict.fromkeys(story for own in found.values() for story in own)
        order = order._replace(keys=tuple(found), stories=tuple(stories))
        if COMMANDS[verb].kind == "plan":
            self._check_work(order)
        return order

    def _work(self, typed: str) -> tuple[str, Sequence[int]]:
        """The key of a feature or story, and the stories that it stands for."""
        state, wanted = self.state, typed.casefold().removeprefix("#")
        if (feature := self._features.get(wanted)) is not None:
            if self.scenario.features[feature].arrives_on <= state.day:
                return self.scenario.features[feature].key, state.world.prizes[feature].stories
        elif (story := self._stories.get(wanted)) is not None:
            work = state.world.work[story]
            is_averted = work.kind == "incident" and story not in state.project.simulation.opened
            if work.arrives_on <= state.day and not is_averted:
                return self.scenario.stories[story].key, (story,)
        raise InvalidCommand(f"There is no feature or story '{shorten(typed, 30)}'.")

    def _check_work(self, order: Order) -> None:
        verb, done_on = order.verb, self.state.project.simulation.done_on
        features = [key for key in order.keys if key.casefold() in self._features]
        if features and verb in ("ASSIGN", "SPIKE"):
            own = [self.scenario.stories[story].key for story in self._work(features[0])[1]]
            raise InvalidCommand(f"{features[0]} is a feature. {verb} takes its stories: {', '.join(own)}.")
        if verb == "SPIKE" and len(order.stories) > 1:
            raise InvalidCommand("A spike looks at one story. Put each on a line of its own.")
        for index in order.stories:
            story = self.scenario.stories[index]
            if story.kind == "incident" and verb != "ASSIGN":
                raise InvalidCommand(
                    f"{story.key} is an incident: it comes first. ASSIGN moves it to someone."
                )
            if verb == "SPIKE" and done_on[index] != NOT_DONE:
                raise InvalidCommand(f"{story.key} is done.")

    def _developer(self, typed: str) -> int:
        names = [developer.name for developer in self.scenario.team]
        person = names.index(read_developer(typed, names))
        if self.state.world.people[person].has_left(self.state.day):
            raise InvalidCommand(f"{names[person]} has left the team.")
        return person

    def _open_feature(self, typed: str) -> int:
        key, _ = self._work(typed)
        feature = self._features.get(key.casefold())
        if feature is None:
            raise InvalidCommand(f"{key} is a story. Name a feature.")
        if is_live(self.state.project.simulation, self.state.world.prizes[feature]):
            raise InvalidCommand(f"{key} is already live.")
        return feature

    def _forecast(self, order: Order, key: str, chance: str) -> Order:
        if self.state.sprint.has_begun:
            raise InvalidCommand("Forecasts are made on a sprint's first day, before its clock runs.")
        return order._replace(feature=self._open_feature(key), number=_chance(chance))

    def _question(self, order: Order, name: str, key: str) -> Order:
        index = self._open_feature(key)
        feature, names = self.scenario.features[index], [each.name for each in self.scenario.stakeholders]
        others = {other.casefold(): other for other in names if other != feature.sponsor}
        if name.casefold() not in others:
            is_sponsor = name.casefold() == feature.sponsor.casefold()
            why = "would only repeat their claim" if is_sponsor else "is not a stakeholder"
            advice = (
                f"Ask one of: {', '.join(others.values())}." if others else "There is nobody else to ask."
            )
            raise InvalidCommand(f"'{shorten(name, 30)}' {why}. {advice}")
        return order._replace(feature=index, person=names.index(others[name.casefold()]))


def _days(typed: str) -> int:
    if not _DAYS.fullmatch(typed):
        raise InvalidCommand("Give a whole number of days from 1 up, or none.")
    return int(typed)


def _chance(typed: str) -> float:
    match = _CHANCE.fullmatch(typed)
    if not match or (chance := float(match[1]) / (100 if match[2] else 1)) > 1:
        raise InvalidCommand("A chance is from 0 to 1, such as 0.7, or a percentage, such as 70%.")
    return chance
