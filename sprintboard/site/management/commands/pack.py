import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from planning.boards.importing.reading import ReadOptions
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.backlogs.packing import build_pack, read_pairs
from sprintboard.backlogs.packing.pairs import Pairs
from sprintboard.backlogs.packing.resolutions import Meaning
from sprintboard.errors import InvalidInput, shorten
from sprintboard.games.grooming.inbox.pack import PackSummary
from sprintboard.site.management import base


class Command(base.Command):
    help = "Makes a pack, an exam for the inbox task, from a tracker's export."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("export", type=Path)
        parser.add_argument("--duplicates", type=Path, metavar="PAIRS", help="a CSV with two columns of ids")
        parser.add_argument("--output", "-o", type=Path, help="default: the export's name, with .pack")
        parser.add_argument("--name", help="what players call the project; default: the export's name")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--encoding", help="the export's, such as cp1250; default: detected")
        base.add_map_option(parser)
        for flag, form, meaning in (
            ("--answer", "QUESTION=CHOICE", "answer a question that `import --dry-run` lists"),
            ("--resolution", "OUTCOME=MEANING", f"read an outcome as one of: {', '.join(get_args(Meaning))}"),
        ):
            parser.add_argument(flag, action="append", default=[], metavar=form, help=meaning)

    def handle(self, *args: Any, **options: Any) -> None:
        export, pairs_path = options["export"], options["duplicates"]
        output = options["output"] or Path(f"{export.stem}.pack")
        if output.exists() and any(output.samefile(path) for path in (export, pairs_path) if path):
            raise InvalidInput(f"The pack would overwrite {output}. Give another --output.")
        resolutions = _meanings(base.pairs("--resolution", options["resolution"]))
        mapping, answers = (base.pairs(f"--{name}", options[name]) for name in ("map", "answer"))
        backlog = ReadOptions(mapping, answers, options["encoding"]).read(_content_of(export))

        keys = (item.key for item in backlog.items)
        pairs, warnings = read_pairs(_content_of(pairs_path), keys) if pairs_path else Pairs([], [])
        # The order of filing hangs on this question alone.
        warnings += [ask.text for ask in backlog.questions if ask.id == "dates" and not ask.answer]
        name = options["name"] or backlog.project or export.stem
        pack = build_pack(name, backlog.items, pairs, resolutions=resolutions, warnings=warnings)
        output.write_bytes(pack.content)
        if options["json"]:
            self.stdout.write(json.dumps({"output": str(output), **pack.summary.model_dump(mode="json")}))
        else:
            self._print(pack.summary, output)

    def _print(self, summary: PackSummary, output: Path) -> None:
        lines = [f"warning: {warning}" for warning in summary.warnings]
        lines.append(f"{summary.labelled:,} of {summary.issues:,} issues are labelled.")
        lines.append(f"  {'split':<12}{'filed':<26}{'keep':>6}{'close':>7}{'duplicate':>11}")
        for name, split in summary.splits.items():
            answers = split.answers
            counts = f"{answers['keep']:>6,}{answers['close']:>7,}{answers['duplicate']:>11,}"
            lines.append(f"  {name:<12}{split.first_day} to {split.last_day}  {counts}")
        if summary.unlabelled:
            lines.append("The others can only be searched:")
            lines += [f"  {count:>6,}  {reason}" for reason, count in summary.unlabelled.items()]
        self.stdout.write("\n".join([*lines, f"Wrote {output}."]))


def _content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _meanings(given: dict[str, Any]) -> dict[str, Meaning]:
    for meaning in given.values():
        if meaning not in get_args(Meaning):
            known = ", ".join(get_args(Meaning))
            raise InvalidInput(f"An outcome cannot mean '{shorten(meaning)}'. Choose from: {known}.")
    return given
