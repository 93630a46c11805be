import sys
from argparse import ArgumentParser
from typing import Any

from sprintboard.errors import InvalidInput
from sprintboard.games.core.environment import Environment, make
from sprintboard.games.core.players import action_in
from sprintboard.games.core.types import MODES, SPLITS, Observation
from sprintboard.site.management import base


class Command(base.Command):
    help = "Plays one episode in the terminal. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("--task", help="default: the game's first")
        parser.add_argument("--seed", type=int, help="default: the task's curated scenario")
        parser.add_argument("--scenario", metavar="FILE", help="a scenario of your own, in YAML")
        parser.add_argument("--split", choices=SPLITS, default="train")
        parser.add_argument("--mode", choices=MODES, default="train")
        base.add_game_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = {name: options[name] for name in ("seed", "split", "mode", "scenario")}
        env = make(options["game"], options["task"], **chosen, **base.game_options(options))
        self._show(env.reset())
        while not env.last.done:
            reply = self._read(env)
            if reply is None:
                break
            if reply.strip().upper() == "HINT":
                self._say(_hint(env))
            else:
                self._show(env.step(action_in(reply, env.game, env.last.observation)).observation)
        self._report(env)

    def _show(self, observation: Observation) -> None:
        if observation.instructions:
            self._say(f"{observation.instructions}\n\n")
        self._say(observation.text)

    def _say(self, text: str) -> None:
        # A scenario's text must not be able to drive the terminal.
        self.stdout.write("".join(char if char.isprintable() or char in "\n\t" else " " for char in text))

    def _read(self, env: Environment) -> str | None:
        """One line, or in a game of documents every line up to a lone full stop. None at the end of input."""
        role = env.game.role(env.last.observation)
        if sys.stdin.isatty():
            self.stdout.write(f"{role} (end with a line of only '.')> " if role else "> ", ending="")
            self.stdout.flush()
        return _read_document() if role else _read_line()

    def _report(self, env: Environment) -> None:
        grade = env.grade()
        parts = ", ".join(f"{name} {points:.3f}" for name, points in grade.parts.items())
        unfinished = "" if env.last.done else " The input ended before the episode did."
        self._say(f"\nScore: {grade.score:.3f} ({parts}).{unfinished}")
        for check in grade.checks:
            if not check.passed:
                self._say(f"- {check.name}: {check.message}")


def _read_line() -> str | None:
    """A line that ends with a space and a backslash has another after it in the same move."""
    move = ""
    for line in sys.stdin:
        if line.rstrip().endswith(" \\"):
            move += line.rstrip().removesuffix(" \\") + "\n"
        elif line.strip():
            return move + line
    return move or None


def _read_document() -> str | None:
    lines: list[str] = []
    for line in sys.stdin:
        if line.strip() == ".":
            return "".join(lines) or line
        if lines or line.strip():
            lines.append(line)
    return "".join(lines) or None


def _hint(env: Environment) -> str:
    try:
        return env.hint()
    except InvalidInput as error:
        return str(error)
