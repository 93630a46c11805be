"""The form that makes a board's pack."""

from collections.abc import Mapping
from typing import Any

from django import forms

from issues.packs.making import MAX_OUTCOMES
from sprintboard.backlogs.packing.resolutions import Meaning
from sprintboard.backlogs.values import normalise
from sprintboard.errors import shorten

MEANINGS = (
    ("none", "Nothing: leave it without an answer"),
    ("keep", "Kept, and fixed or built"),
    ("close", "Closed without a fix"),
    ("duplicate", "A duplicate"),
)


class OutcomesForm(forms.Form):
    """Asks what each of a tracker's own outcomes means."""

    def __init__(self, data: Any, outcomes: list[str], known: Mapping[str, Meaning]) -> None:
        super().__init__(data, label_suffix="")
        self.left_out = len(outcomes[MAX_OUTCOMES:])
        outcomes = outcomes[:MAX_OUTCOMES]
        # Named by their words and not their places, since an import may add one before the form is sent.
        self.outcomes = {f"outcome-{normalise(outcome).replace(' ', '-')}": outcome for outcome in outcomes}
        for name, outcome in self.outcomes.items():
            self.fields[name] = forms.ChoiceField(
                choices=MEANINGS,
                required=False,
                initial=known.get(outcome),
                label=f"What does “{shorten(outcome)}” mean?",
            )

    def meanings(self) -> dict[str, Meaning]:
        return {self.outcomes[name]: meaning for name, meaning in self.cleaned_data.items() if meaning}
