"""Product planning, on the game contract."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from pydantic import Field, field_validator

from sprintboard.errors import shorten
from sprintboard.games.core.game import Game
from sprintboard.games.core.match import BadMove
from sprintboard.games.core.players import PlayerFactory
from sprintboard.games.core.probes import Probe
from sprintboard.games.core.types import Check, Mode, Options, Split, Task
from sprintboard.games.product import text
from sprintboard.games.product.generator.briefs import generate
from sprintboard.games.product.match import ProductMatch
from sprintboard.games.product.players.baselines import PLAYERS
from sprintboard.games.product.players.exploits import lineup, sabotage_check
from sprintboard.games.product.players.fairness import fairness_checks
from sprintboard.games.product.reading.submission import read_submission
from sprintboard.games.product.roles import END, ROLES, UNDO, USUAL_ACTION, WRITES, Role
from sprintboard.games.product.scenario import ProductScenario
from sprintboard.games.product.views import ProductAction, ProductDebrief, ProductObservation

_ACTION_LINE = re.compile(
    rf"^[^\w\n]{{0,8}}(?:\w+:[ *`]{{0,4}})?({'|'.join([*WRITES, END, UNDO])})[^\w\n]{{0,8}}$",
    re.MULTILINE | re.IGNORECASE,
)


def _action_of_bare_document(reply: str, observation: ProductObservation) -> str | None:
    """Models follow the template, which has no action line. Its title shows which document they mean."""
    due = observation.document_due
    # The strategy's action is a verdict, which only the player can give.
    if due is None or due == "STRATEGY" or _title_of(reply) != _title_of(observation.template):
        return None
    return USUAL_ACTION[due]


def _title_of(document: str) -> str:
    return document.lstrip().partition("\n")[0].strip("#* \r").casefold()


class ProductOptions(Options):
    roles: tuple[Role, ...] = Field(default=ROLES, min_length=1, description="Teammates play the rest.")
    task_description: str | None = Field(default=None, max_length=5_000, description="An idea of your own.")

    @field_validator("roles")
    @classmethod
    def _in_turn_order(cls, roles: tuple[Role, ...]) -> tuple[Role, ...]:
        return tuple(role for role in ROLES if role in roles)

    @field_validator("task_description")
    @classmethod
    def _says_something(cls, idea: str | None) -> str | None:
        if idea is not None and not re.search(r"[^\W\d_]{3}", idea):
            raise ValueError("describe the idea in a few words at least")
        return idea


class ProductGame(Game[ProductScenario, ProductAction, ProductOptions]):
    name = "product"
    title = "Product planning"
    summary = "Six roles take an idea to a plan that is grounded, traceable and feasible."
    rules_version = 3
    generator_version = 2
    validation_seeds = 50
    has_prose = True
    tasks = (
        Task(
            id="easy_user_authentication",
            difficulty="easy",
            title="User authentication",
            summary="Three needs, and room to spare.",
            aliases=("easy",),
        ),
        Task(
            id="medium_chat_app",
            difficulty="medium",
            title="Chat app",
            summary="Five needs, and a tighter budget.",
            aliases=("medium",),
        ),
        Task(
            id="hard_saas_platform",
            difficulty="hard",
            title="SaaS platform",
            summary="Eight needs, and no slack.",
            aliases=("hard",),
        ),
    )

    scenario_type = ProductScenario
    action_type = ProductAction
    options_type = ProductOptions
    observation_type = ProductObservation
    debrief_type = ProductDebrief
    undo_action = {"action_type": UNDO}

    def generate(self, task: Task, split: Split, rng: Random, options: ProductOptions) -> ProductScenario:
        return generate(task, split, rng)

    def start(self, scenario: ProductScenario, mode: Mode, options: ProductOptions) -> ProductMatch:
        return ProductMatch(scenario, mode, options.roles, options.task_description)

    def episode_title(self, scenario: ProductScenario, options: ProductOptions) -> str:
        idea = options.task_description
        return shorten(" ".join(idea.split())) if idea else scenario.title

    def is_undo(self, action: ProductAction) -> bool:
        return action.action_type.strip().upper() == UNDO

    def players(self) -> Mapping[str, PlayerFactory]:
        return PLAYERS

    def role_names(self) -> tuple[str, ...]:
        return ROLES

    def role(self, observation: ProductObservation) -> str | None:
        return observation.current_agent

    def instructions(self, observation: ProductObservation) -> str:
        return text.instructions(observation.current_agent or "sam")

    def parse_reply(self, reply: str, observation: ProductObservation) -> dict[str, Any]:
        if action := self.json_reply(reply):
            return action
        found = _ACTION_LINE.search(reply)
        action_type = found[1].upper() if found else _action_of_bare_document(reply, observation)
        if not action_type:
            raise BadMove(self.reply_reminder(observation))
        content = reply[found.end() if found else 0 :].strip()
        # Models like to wrap a whole document in a code fence, which would hide its items.
        if content.startswith("```") and content.endswith("```") and "\n" in content:
            content = content.partition("\n")[2].removesuffix("```")
        return {
            "agent_id": observation.current_agent or "",
            "action_type": action_type,
            "content": content,
        }

    def reply_reminder(self, observation: ProductObservation) -> str:
        return (
            f"Begin your reply with one of these, alone on a line: {', '.join(observation.allowed_actions)}."
        )

    def format_action(self, action: ProductAction) -> str:
        content, document = action.content, WRITES.get(action.action_type.strip().upper())
        if document and action.items is not None:
            try:
                content = read_submission(document, content, action.items).content
            except BadMove:
                return f"{action.action_type}\n{action.model_dump_json(include={'content', 'items'})}"
        return f"{action.action_type}\n{content}".rstrip()

    def prose(self, debrief: ProductDebrief) -> str:
        return "\n\n".join(f"=== {one.name} ===\n{one.content}" for one in debrief.documents if one.version)

    def probes(self, *, quick: bool) -> Sequence[Probe]:
        return lineup(self, quick=quick)

    def audit(self, scenario: ProductScenario) -> Sequence[str]:
        needs = scenario.desk().real_needs()
        problems = (
            [] if scenario.essential in needs else [f"No sound evidence supports '{scenario.essential}'."]
        )
        match = ProductMatch(scenario.model_copy(update={"mistakes": ()}), "exam", ("taylor",), None)
        return problems + [
            f"Even the best plan fails: {defect.message}" for defect in match.work.inspection.defects
        ]

    def extra_checks(self, split: Split, seeds: int) -> Sequence[Check]:
        return [sabotage_check(self, split, seeds), *fairness_checks(self, split, seeds)]


GAME = ProductGame()
