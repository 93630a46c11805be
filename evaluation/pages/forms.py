"""The form that opens a run."""

from typing import Any

from django import forms
from django.http import QueryDict

from evaluation.agents.lookup import agent_choices
from evaluation.ranking.standing import RANKED_SEEDS
from evaluation.runs.opening import MAX_CONCURRENCY, MAX_EPISODES, MAX_TRIALS, RunRequest
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.fields import choices
from sprintboard.episodes.services.scenarios import list_tasks
from sprintboard.errors import SprintBoardError, shorten
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.types import SPLITS
from sprintboard.web.endpoints import read

SEEDS_WITH_OPTIONS = 20
BOARDS = (
    ("secret", "The secret suite, which ranking needs"),
    ("test", "Test seeds from 0"),
    ("validation", "Validation seeds from 0"),
    ("train", "Train seeds from 0"),
    ("curated", "The curated scenarios"),
)


class RunForm(forms.Form):
    agent = forms.ChoiceField()
    boards = forms.ChoiceField(choices=BOARDS)
    seeds = forms.IntegerField(
        min_value=1, max_value=MAX_EPISODES, initial=RANKED_SEEDS, label="Seeds for each task"
    )
    trials = forms.IntegerField(min_value=1, max_value=MAX_TRIALS, initial=1, label="Trials of each seed")
    concurrency = forms.IntegerField(
        min_value=1, max_value=MAX_CONCURRENCY, initial=4, label="Episodes at once"
    )
    tasks = forms.MultipleChoiceField()
    use_llm_reward = forms.BooleanField(required=False, label="Have a model rate the prose too")
    judge = forms.ChoiceField()

    def __init__(
        self, game: AnyGame, caller: Caller, data: QueryDict | None, options: dict[str, Any]
    ) -> None:
        """`options` are the game's own, from the page that linked here."""
        super().__init__(data, label_suffix="")
        self.game, self.options = game, options
        agents = agent_choices(caller, game)
        models = [(agent.name, agent.label) for agent in agents if agent.standings]
        self.fields["agent"] = forms.ChoiceField(
            choices=[(agent.name, agent.label) for agent in agents],
            help_text="A run stops when it reaches your budget, which staff can raise." if models else "",
        )
        self.fields["judge"] = forms.ChoiceField(
            choices=[("", "llm, or else the run's own"), *models],
            required=False,
            label="The model that rates it",
        )
        self.fields["tasks"] = forms.MultipleChoiceField(
            choices=choices(tuple(task.id for task in list_tasks(game.name))),
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text=f"Tick none to play all. Ranking needs all, and {RANKED_SEEDS} seeds or more.",
        )
        self._withdrawn = [name for name in ("agent", "judge") if self._keep_withdrawn_choice(name)]
        if not (game.has_prose and (models or self.data.get("use_llm_reward"))):
            del self.fields["use_llm_reward"], self.fields["judge"]
        if game.default_seed(game.read_options(options)) is not None:
            # Such options have no curated scenarios, are not ranked, and settle the tasks.
            self.fields["boards"] = forms.ChoiceField(
                choices=[board for board in BOARDS if board[0] in SPLITS]
            )
            self.fields["seeds"].initial = SEEDS_WITH_OPTIONS
            del self.fields["tasks"]

    def _keep_withdrawn_choice(self, name: str) -> bool:
        """A model that was closed while the form was open stays chosen, so no other takes its place."""
        field: Any = self.fields[name]
        chosen = self.data.get(name)
        if not chosen or field.valid_value(chosen):
            return False
        field.choices = [*field.choices, (chosen, f"{shorten(chosen)} (not open to you)")]
        return True

    def clean(self) -> None:
        for name in self._withdrawn:
            if name in self.fields:
                self.add_error(
                    name, "This model is no longer open to you. Ask staff to allow it, or choose another."
                )

    def refuse(self, error: SprintBoardError) -> None:
        """Shows why the run did not open, beside the field at fault if the form has it."""
        field = getattr(error, "field", None)
        self.add_error(field if field in self.fields else None, str(error))

    def run_request(self) -> RunRequest:
        fields = {"game": self.game.name, "options": self.options, **self.cleaned_data}
        fields["judge"] = fields.get("judge") or "llm"
        boards = fields.pop("boards")
        if boards == "curated":
            fields["seeds"] = None
        elif boards == "secret":
            fields["secret"] = True
        else:
            fields["split"] = boards
        return read(RunRequest, fields)
