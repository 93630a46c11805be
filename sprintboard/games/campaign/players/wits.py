"""What the reference player pays attention to. Switching one off shows what that mechanic is worth."""

from dataclasses import dataclass, fields


@dataclass(frozen=True, slots=True)
class Wits:
    biases: bool = True
    threads: bool = True
    questions: bool = True
    descriptions: bool = True
    spikes: bool = True
    paces: bool = True
    deadlines: bool = True
    debt: bool = True
    warnings: bool = True
    replanning: bool = True
    forecasts: bool = True


IGNORING = {
    "biases": "Stakeholders' biases",
    "threads": "Comment threads",
    "questions": "Asking",
    "descriptions": "What stories' descriptions hint",
    "spikes": "Spikes",
    "paces": "People's paces",
    "deadlines": "Contracts and fines",
    "debt": "Debt and cleanups",
    "warnings": "Warnings",
    "replanning": "News after the first day",
    "forecasts": "Forecasts",
}
assert list(IGNORING) == [field.name for field in fields(Wits)]

FACE_VALUE = Wits(
    biases=False,
    threads=False,
    questions=False,
    descriptions=False,
    spikes=False,
    paces=False,
    warnings=False,
)
