import json
import sys
import textwrap
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management.base import OutputWrapper
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from evaluation.agents.checking import check_run
from evaluation.models import Job, Run
from evaluation.results.exports import as_csv, as_jsonl
from evaluation.results.harness_log import log_lines
from evaluation.results.report import Report, report_of
from evaluation.results.summary import Estimate, Summary, summary_of
from evaluation.runs.lifecycle import resume_run, stop_run
from evaluation.runs.opening import RunRequest, open_run
from evaluation.worker.executor import RunExecutor
from sprintboard.errors import InvalidInput
from sprintboard.games.core.types import SPLITS
from sprintboard.site.management import base
from sprintboard.site.management.model_flags import add_model_flags, model_settings
from sprintboard.site.startup import prepare_database
from sprintboard.web.endpoints import read_storable

EXPORTERS = {".csv": as_csv, ".jsonl": as_jsonl}


class Command(base.Command):
    help = "Has an agent play exams, and stores the run. It needs no server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", default="sprint")
        parser.add_argument(
            "--agent", help="noop, random, reference, oracle, llm, a stored name or an adapter's folder"
        )
        parser.add_argument("--task", action="append", default=[], help="may be repeated; default: all")
        parser.add_argument("--split", choices=SPLITS, default="test")
        parser.add_argument(
            "--seeds", type=base.positive, help="seeds 0 to N-1; default: the curated scenarios"
        )
        parser.add_argument("--ranked", action="store_true", help="use this installation's secret suite")
        parser.add_argument("--trials", type=base.positive, default=1)
        parser.add_argument("--concurrency", type=base.positive, default=4)
        parser.add_argument(
            "--use-llm-reward", action="store_true", help="product: have a model rate the prose"
        )
        parser.add_argument("--judge", default="llm", help="the model that rates it: llm or a stored name")
        parser.add_argument("--resume", type=UUID, metavar="RUN_ID", help="play what that run left unscored")
        parser.add_argument(
            "--export", type=Path, metavar="FILE", help="write the episodes to a .csv or .jsonl"
        )
        parser.add_argument(
            "--check", action="store_true", help="try the endpoint and estimate the cost, without running"
        )
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print one JSON object")
        output.add_argument("--log-lines", action="store_true", help="print [START], [STEP] and [END] lines")
        base.add_game_options(parser)
        add_model_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        export_path = options["export"]
        if export_path and export_path.suffix not in EXPORTERS:
            raise InvalidInput("The --export file must end in .csv or .jsonl.")
        prepare_database()
        settings = model_settings(options)
        if options["resume"] and (settings or options["check"]):
            raise InvalidInput("A resumed run keeps its settings, so it takes no model flags and no --check.")
        if options["check"]:
            return self._check(_request(options), settings, as_json=options["json"])
        if options["resume"]:
            run = _resume(options["resume"])
        else:
            run = open_run(_request(options), None, local=True, settings=settings)
        _play(run, harness_log=self.stdout if options["log_lines"] else None)

        summary = summary_of(run)
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(run, summary)))
        elif not options["log_lines"]:
            self._print_table(run, summary)
            if run.reporter:
                self.stdout.write("\n".join(_report_lines(run, report_of(run)[0])))
        if export_path:
            # Whoever can run this command can read the database, so nothing is hidden from them.
            with export_path.open("w", encoding="utf-8", newline="") as file:
                file.writelines(EXPORTERS[export_path.suffix](run, scores_only=False))
        for warning in summary.warnings:
            self.stderr.write(f"Warning: {warning}")
        if unscored := summary.episodes - summary.scored:
            reason = run.stopped or run.jobs.exclude(note="").values_list("note", flat=True).first()
            sys.exit(
                f"Error: {unscored} {'episode has' if unscored == 1 else 'episodes have'} no score. "
                f"{reason}\n"
                f"To go on: sprintboard eval --resume {run.id}"
            )

    def _check(self, request: RunRequest, settings: dict[str, Any], *, as_json: bool) -> None:
        check = check_run(request, None, settings)
        if as_json:
            self.stdout.write(check.model_dump_json())
        else:
            for label, finding in check.findings():
                self.stdout.write(f"{label:<10}{finding}")
        if not check.works:
            sys.exit(f"Error: {check.error}")

    def _print_table(self, run: Run, summary: Summary) -> None:
        width = max(map(len, summary.tasks)) + 2
        for name, estimate in (*summary.tasks.items(), ("mean", summary)):
            self.stdout.write(f"{name:<{width}}{_format_estimate(estimate)}")
        self.stdout.write(f"Run {run.id}: {summary.scored} of {summary.episodes} episodes scored.")


class _ProgressReporter:
    """Moves the progress bar, prints each new reason for waiting, and logs each episode once it ends."""

    def __init__(self, run: Run, progress: Progress, harness_log: OutputWrapper | None) -> None:
        self._run = run
        self._progress = progress
        self._harness_log = harness_log
        self._bar = progress.add_task("Playing", total=run.jobs.count())
        self._printed_notes = {""}
        self._logged_jobs: set[int] = set()

    def update(self) -> None:
        jobs = self._run.jobs
        ended = set(jobs.filter(state__in=(Job.State.PLAYED, Job.State.ERROR)).values_list("pk", flat=True))
        self._progress.update(self._bar, completed=len(ended))

        notes = set(jobs.filter(state=Job.State.PLAYING).values_list("note", flat=True))
        for note in notes - self._printed_notes:
            self._progress.console.print(note)
        self._printed_notes |= notes

        if self._harness_log:
            for job_id in sorted(ended - self._logged_jobs):
                self._harness_log.write("\n".join(log_lines(jobs.get(pk=job_id))))
                self._harness_log.flush()
            self._logged_jobs |= ended


def _play(run: Run, harness_log: OutputWrapper | None) -> None:
    console = Console(stderr=True, markup=False, highlight=False)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        reporter = _ProgressReporter(run, progress, harness_log)
        try:
            RunExecutor(run, reporter.update).work()
            # After a crash, the dead process's leases have to lapse first.
            while not run.finished:
                time.sleep(0.5)
                RunExecutor(run, reporter.update).work()
        except KeyboardInterrupt:
            stop_run(run)
        reporter.update()


def _request(options: dict[str, Any]) -> RunRequest:
    if not options["agent"]:
        raise InvalidInput("Name an agent with --agent, or a run with --resume.")
    same_names = ("game", "agent", "split", "seeds", "trials", "concurrency", "use_llm_reward", "judge")
    fields = {name: options[name] for name in same_names}
    fields |= {"tasks": options["task"], "secret": options["ranked"], "options": base.game_options(options)}
    return read_storable(RunRequest, fields)


def _resume(run_id: UUID) -> Run:
    run = Run.objects.filter(pk=run_id).first()
    if run is None:
        raise InvalidInput(f"There is no run {run_id}.")
    resume_run(run, local=True)
    return run


def _as_json(run: Run, summary: Summary) -> dict[str, Any]:
    fields = {
        "run_id": str(run.id),
        "rules_version": run.rules_version,
        "generator_version": run.generator_version,
        "suite": run.suite_id,
        **summary.model_dump(mode="json"),
        "warnings": summary.warnings,
    }
    if run.reporter:
        report, misses = report_of(run)
        fields["report"] = report.model_dump(mode="json") | {"misses": [dict(miss) for miss in misses]}
    return fields


def _report_lines(run: Run, report: Report) -> list[str]:
    lines = ["", f"{report.title}: {report.decisions:,} decisions on {report.items:,} {report.item_name}s."]
    width = max(len(figure.label) for figure in report.figures) + 2
    for figure in report.figures:
        if figure.ci95:
            count, (low, high) = f"{round(figure.count, 1):g} of {figure.out_of:,}", figure.ci95
            lines.append(f"{figure.label:<{width}}{count:>14}{figure.share:>6.0%} ({low:.0%} to {high:.0%})")
    if report.tokens_per_item is not None:
        cost = "no price is set" if report.cost_per_item is None else f"${report.cost_per_item:.4f}"
        lines.append(f"For each {report.item_name}: {report.tokens_per_item:,.0f} tokens, {cost}.")
    lines.append(
        f"Replay its {report.miss_count:,} misses with `sprintboard serve`, at {run.get_absolute_url()}"
    )
    return [*lines, *(textwrap.fill(note, 100, initial_indent="\n") for note in report.notes)]


def _format_estimate(estimate: Estimate) -> str:
    if estimate.mean is None:
        return "no score"
    if estimate.ci95 is None:
        return f"{estimate.mean:.3f}"
    low, high = estimate.ci95
    return f"{estimate.mean:.3f} ({low:.3f} to {high:.3f})"
