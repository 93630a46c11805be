from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from sprintboard.site.management import base
from sprintboard.site.management.training_runs import store_or_warn
from sprintboard.training.pipeline import train
from sprintboard.training.settings import PRESETS, Settings, choose_settings

REPEATED_FLAGS = {"tasks": "--task", "roles": "--role"}


class Command(base.Command):
    help = "Trains a model with SFT and then with GRPO, and scores each stage. Run it again to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--preset", choices=PRESETS, default="gpu", help="The settings that no flag gives. Default: gpu."
        )
        parser.add_argument(
            "--output", type=Path, default=Path("runs/train"), help="The run's folder. Default: runs/train."
        )
        parser.add_argument(
            "--reuse",
            type=Path,
            metavar="FOLDER",
            help="An earlier run. The phases that it finished with the same settings are not trained again.",
        )
        for name, field in Settings.model_fields.items():
            flag = REPEATED_FLAGS.get(name, f"--{name.replace('_', '-')}")
            described = f"{field.description} {_preset_values(name)}"
            if name in REPEATED_FLAGS:
                parser.add_argument(flag, action="append", dest=name, help=f"{described} May be repeated.")
            elif field.annotation is bool:
                parser.add_argument(flag, nargs="?", const=True, metavar="true|false", help=described)
            else:
                parser.add_argument(flag, help=described)

    def handle(self, *args: Any, **options: Any) -> None:
        overrides = {name: options[name] for name in Settings.model_fields if options[name] is not None}
        try:
            summary = train(
                choose_settings(options["preset"], overrides), options["output"], options["reuse"]
            )
        except KeyboardInterrupt:
            self.stderr.write("Stopped. Run the same command again to go on from the last checkpoint.")
            raise
        if not summary:  # Of several processes, only the first reports.
            return
        self.stdout.write(
            f"Under rules version {summary['rules_version']} "
            f"and generator version {summary['generator_version']}:"
        )
        for stage, result in summary["stages"].items():
            self.stdout.write(f"{stage:<8}{_with_interval(result, '.3f')}, {result['valid']:.0%} valid moves")
        for stage, gain in summary.get("gains", {}).items():
            self.stdout.write(f"{stage} less sft, on the same boards: {_with_interval(gain, '+.3f')}")
        self.stdout.write(f"Rewards tied in {summary['tied_groups']:.0%} of GRPO's groups.")
        self.stdout.write(f"The adapter is in {options['output'] / 'grpo' / 'adapter'}.")
        store_or_warn(self, options["output"])


def _preset_values(name: str) -> str:
    """As in '(gpu: 300, cpu: 80)'."""
    default = Settings.model_fields[name].default
    values = {preset: chosen.get(name, default) for preset, chosen in PRESETS.items()}
    return f"({', '.join(f'{preset}: {_shown(value)}' for preset, value in values.items())})"


def _shown(value: object) -> object:
    return " ".join(value) or "all" if isinstance(value, tuple) else value


def _with_interval(result: dict[str, Any], style: str) -> str:
    spread = " ({:{style}} to {:{style}})".format(*result["ci95"], style=style) if result["ci95"] else ""
    return f"{result['mean']:{style}}{spread}"
