from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from sprintboard.site.management import base
from sprintboard.site.management.training_runs import store_or_warn
from sprintboard.training.pipeline import train
from sprintboard.training.settings import PRESETS, Settings, choose_settings


class Command(base.Command):
    help = "Evaluates a model, then trains it with SFT and with GRPO, evaluating after each. Rerun to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--preset", choices=PRESETS, default="gpu")
        parser.add_argument("--output", type=Path, default=Path("runs/train"))
        parser.add_argument("--task", action="append", dest="tasks", help="may be repeated")
        for name, field in Settings.model_fields.items():
            if name != "tasks":
                parser.add_argument(f"--{name.replace('_', '-')}", help=field.description)

    def handle(self, *args: Any, **options: Any) -> None:
        overrides = {name: options[name] for name in Settings.model_fields if options[name] is not None}
        summary = train(choose_settings(options["preset"], overrides), options["output"])
        if not summary:  # Of several processes, only the first reports.
            return
        self.stdout.write(
            f"Under rules version {summary['rules_version']} "
            f"and generator version {summary['generator_version']}:"
        )
        for stage, result in summary["stages"].items():
            spread = " ({:.3f} to {:.3f})".format(*result["ci95"]) if result["ci95"] else ""
            self.stdout.write(f"{stage:<7}{result['mean']:.3f}{spread}, {result['valid']:.0%} valid moves")
        self.stdout.write(f"Rewards tied in {summary['tied_groups']:.0%} of GRPO's groups.")
        self.stdout.write(f"The adapter is in {options['output'] / 'grpo' / 'adapter'}.")
        store_or_warn(self, options["output"])
