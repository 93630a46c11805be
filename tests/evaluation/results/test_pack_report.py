import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from evaluation.models import Agent, Run
from evaluation.results.comparison import compare
from evaluation.results.report import report_of
from evaluation.results.summary import summary_of
from issues.packs.models import StoredPack
from issues.packs.store import store_pack
from sprintboard.episodes.models import Snapshot
from sprintboard.episodes.services.reading import debrief_of
from sprintboard.site.pruning import prune
from tests.evaluation.support import database, played
from tests.games.grooming.inbox.trackers import answer_of, as_csv, made_up_pack, original_of, rows

pytestmark = database


@pytest.fixture
def on_pack():
    return {"game": "grooming", "tasks": [], "options": {"pack": store_pack(made_up_pack().content)}}


def careless(request):
    """Closes the valid issues that end in 0, invents a duplicate for those in 5, and finds those in 8."""
    found = re.search(r"Next: #(\d+)", request["messages"][-1]["content"])
    if not found:
        return "DONE"
    number = int(found[1])
    moves = {0: "CLOSE {}", 5: "DUPLICATE {} 1", 8: f"DUPLICATE {{}} {original_of(number)}"}
    return moves.get(number % 10, "KEEP {}").format(number)


def test_the_report_counts_each_issue_once_and_prices_each_decision(model, on_pack, client):
    model.otherwise = careless
    Agent.objects.create(name="priced", model="mock", input_price=10, output_price=200)
    run = played("priced", seeds=3, **on_pack)
    report, misses = report_of(run)

    met = {issue.id for job in run.jobs.all() for issue in debrief_of(job.episode).issues}

    def counts(last_digit, *answers):
        among = [number for number in met if answer_of(number) in answers]
        return sum(number % 10 == last_digit for number in among), len(among)

    figures = {figure.name: (figure.count, figure.out_of) for figure in report.figures}
    assert figures["valid_closed"] == counts(0, "keep")
    assert figures["duplicates_invented"] == counts(5, "keep", "close")
    assert figures["duplicates_found"] == counts(8, "duplicate")
    assert report.items == len(met) < report.decisions == 36
    # Thirteen replies for twelve issues, of 100 tokens in and 5 out.
    assert report.cost_per_item == pytest.approx(13 / 12 * (100 * 10 + 5 * 200) / 1e6)

    assert misses[0].item in client.get(run.get_absolute_url()).text
    assert f"<h2>{misses[0].item}</h2>" in client.get(misses[0].replay).text.partition('id="tracker"')[0]


def test_a_miss_that_is_repeated_is_listed_once_with_each_replay(on_pack, client):
    run = played("noop", trials=2, **on_pack)
    _, misses = report_of(run)
    page = client.get(run.get_absolute_url()).text
    assert (len(misses), page.count("It did so 2 times"), page.count(misses[0].item)) == (24, 12, 1)
    assert all(f'href="{miss.replay}"' in page for miss in misses)


def test_a_runs_interval_is_over_issues_and_so_is_a_comparisons(model, on_pack):
    model.otherwise = careless
    run = played(seeds=4, **on_pack)
    summary = summary_of(run)
    assert summary.ci95[0] <= summary.mean < summary.ci95[1]
    # Every issue is decided the same way again, so a second trial is no more evidence.
    assert summary_of(played(seeds=4, trials=2, **on_pack)).ci95 == pytest.approx(summary.ci95)
    comparison = compare(run, played("noop", seeds=4, **on_pack))
    assert (comparison.difference, comparison.ci95[1]) == pytest.approx((summary.mean, summary.ci95[1]))


def test_pack_and_eval_on_the_command_line_store_the_pack_once(tmp_path, capsys):
    (export := tmp_path / "shop.csv").write_bytes(as_csv(rows()))
    pack = tmp_path / "shop.pack"
    call_command("pack", export, output=pack)
    assert "108 of 120 issues are labelled." in capsys.readouterr().out
    call_command("eval", game="grooming", agent="oracle", pack=str(pack), seeds=2, concurrency=1, json=True)
    result = json.loads(capsys.readouterr().out)
    assert (result["mean"], list(result["tasks"]), result["report"]["misses"]) == (1, ["inbox"], [])
    call_command("eval", game="grooming", agent="noop", pack=str(pack), concurrency=1)
    assert re.search(r"Duplicates found +0 of \d +0% \(0% to \d\d%\)", capsys.readouterr().out)

    assert StoredPack.objects.count() == 1
    assert max(len(row.content) for row in Snapshot.objects.filter(episodes__isnull=False)) < 1_000
    store_pack(b"unused")
    assert prune(timezone.now() + timedelta(1))["unused packs"] == 1
    assert StoredPack.objects.get().digest == Run.objects.first().options["pack"]
