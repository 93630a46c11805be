"""One table on its way to becoming a backlog: what the readers of the fields share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sprintboard.backlogs.items import Backlog, Question, TrackerItem
from sprintboard.backlogs.table import Column, Table
from sprintboard.backlogs.values import is_blank, tidy
from sprintboard.errors import InvalidInput, shorten

# Of one kind, such as what each unknown status means.
MAX_QUESTIONS = 10


class Cell(NamedTuple):
    row: int
    heading: str
    text: str


class Reading:
    def __init__(self, table: Table, columns: dict[str, list[Column]], answers: Mapping[str, str]) -> None:
        self.table = table
        self.columns = columns
        """The columns of each field, best first."""
        self.items: dict[int, TrackerItem] = {}
        """By row."""
        self.left_out: list[str] = []
        """Warnings that go before the others."""
        self._answers = answers
        self.backlog = Backlog(
            table.format,
            columns=dict.fromkeys(table.columns, ""),
            warnings=table.warnings,
            container=table.container,
            encoding=table.encoding,
            project=table.project,
        )
        for field, chosen in columns.items():
            for column in chosen:
                self._read_as(column, field)

    def use(self, column: Column, field: str) -> None:
        self.columns.setdefault(field, []).append(column)
        self._read_as(column, field)

    def _read_as(self, column: Column, field: str) -> None:
        self.backlog.columns[column.heading] = field
        if self.table.allowance and field != "description":
            self.table.allowance.charge_for_parsing(column.cells)

    def unused_columns(self) -> list[Column]:
        return [column for heading, column in self.table.columns.items() if not self.backlog.columns[heading]]

    def cells(self, field: str) -> Iterator[Cell]:
        """The field's cells that have a value, from the best column to the worst."""
        for column in self.columns.get(field, ()):
            for row, text in column:
                if not is_blank(text):
                    yield Cell(row, column.heading, tidy(text))

    def values(self, field: str) -> dict[int, str]:
        """Each row's best value."""
        values: dict[int, str] = {}
        for column in self.columns.get(field, ()):
            for row, text in column:
                if row not in values and not is_blank(text):
                    values[row] = tidy(text)
        return values

    def all_values(self, field: str) -> dict[int, list[str]]:
        values = defaultdict(list)
        for row, _, text in self.cells(field):
            values[row].append(text)
        return dict(values)

    def texts(self, field: str) -> dict[int, str]:
        """Each row's best cell as it was written, since 'TBD' may well be a title."""
        texts: dict[int, str] = {}
        for column in self.columns.get(field, ()):
            for row, text in column:
                texts.setdefault(row, text)
        return texts

    def warn(self, text: str) -> None:
        self.backlog.warnings.append(text)

    def ask(self, question_id: str, text: str, choices: dict[str, str], *, warn: bool = True) -> str:
        """The user's answer, or '' while there is none."""
        answer = self._answers.get(question_id, "")
        if answer and answer not in choices:
            raise InvalidInput(
                f"'{shorten(answer)}' does not answer '{shorten(question_id)}'. "
                f"Choose from: {', '.join(choices)}."
            )
        self.backlog.questions.append(Question(question_id, text, choices, answer))
        if warn and not answer:
            self.left_out.append(text)
        return answer

    def ask_about_words(self, field: str, words: list[str], choices: dict[str, str]) -> dict[str, str]:
        """The answers given about a field's unknown words. Only the first few open ones are asked."""
        answers = {}
        for position, word in enumerate(words):
            question_id = f"{field}:{word[:100]}"
            if position < MAX_QUESTIONS or question_id in self._answers:
                text = f"What does the {field} '{shorten(word)}' mean?"
                answers[word] = self.ask(question_id, text, choices, warn=False)
        return {word: answer for word, answer in answers.items() if answer}
