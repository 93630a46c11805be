"""The YAML scenario format that fixtures, the admin and the command line share."""

from os import PathLike
from pathlib import Path

from pydantic import ValidationError
from yaml import Node

from sprintboard.errors import MAX_PROBLEMS_SHOWN, InvalidInput, ScenarioError, shorten
from sprintboard.games.core.match import ScenarioT
from sprintboard.games.core.scenario_errors import findings_in, plain_words
from sprintboard.games.core.types import Scenario
from sprintboard.parsing import MAX_BYTES
from sprintboard.yaml_files import line_of, read_yaml, write_yaml


def read_file(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ScenarioError(f"Cannot read {path}: {error.strerror}.", field="scenario") from None


def load_scenario(path: str | PathLike[str], scenario_type: type[ScenarioT]) -> ScenarioT:
    return parse_scenario(read_file(path), scenario_type, source=str(path))


def named_game(content: bytes | str, source: str = "The scenario") -> str:
    """The game that a scenario file says it is for."""
    data, _ = read_yaml(content, source)
    if not isinstance(data, dict) or not isinstance(data.get("game"), str):
        raise ScenarioError(f"{source} does not name its game. Add a line such as 'game: sprint'.")
    return str(data["game"])


def parse_scenario(
    content: bytes | str, scenario_type: type[ScenarioT], source: str = "The scenario"
) -> ScenarioT:
    """Raises `ScenarioError` with the line and field of each problem."""
    try:
        data, root = read_yaml(content, source)
    except InvalidInput as error:
        raise ScenarioError(str(error), field="scenario") from None
    if root is None or not isinstance(data, dict):
        raise ScenarioError(f"{source} must be a YAML mapping of a scenario's fields.", field="scenario")
    try:
        return scenario_type.model_validate(data)
    except ValidationError as error:
        raise ScenarioError(_describe_by_line(error, root, source), field="scenario") from None


def _describe_by_line(error: ValidationError, root: Node, source: str) -> str:
    problems = findings_in(error)
    # A file for another game fails on every field, and only the finding about `game` helps.
    problems = [problem for problem in problems if problem["loc"] == ("game",)] or problems
    lines = []
    for problem in problems[:MAX_PROBLEMS_SHOWN]:
        field = ".".join(shorten(part) for part in problem["loc"])
        place = f", line {line_of(root, problem['loc'])}, {field}" if field else ""
        lines.append(f"{source}{place}: {plain_words(problem)}")
    if len(problems) > MAX_PROBLEMS_SHOWN:
        lines.append(f"And {len(problems) - MAX_PROBLEMS_SHOWN} more.")
    return "\n".join(lines)


def dump_scenario(scenario: Scenario) -> str:
    header = {"format": scenario.format, "game": scenario.game}
    return write_yaml(header | scenario.model_dump(mode="json", exclude_defaults=True))
