import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.replay import transcript_of
from sprintboard.site.management import base
from sprintboard.site.startup import prepare_database
from sprintboard.training.settings import Settings, choose_settings
from sprintboard.training.sft_data import reference_records, sft_records


class Command(base.Command):
    help = "Prints chat-format SFT data as JSONL, from a scripted player or from good stored episodes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", default="sprint")
        parser.add_argument("--task", action="append", default=[], help="may be repeated; default: all")
        parser.add_argument("--episodes", type=base.positive, default=1_000)
        parser.add_argument("--stored", action="store_true", help="use stored episodes of the train split")
        parser.add_argument("--min-score", type=float, default=0.9, help="with --stored")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = {"game": options["game"], "tasks": options["task"], "sft_episodes": options["episodes"]}
        settings = choose_settings("gpu", chosen)
        if options["stored"]:
            records = _stored_records(settings, options["min_score"])
        else:
            records = reference_records(settings)
        for record in records:
            self.stdout.write(json.dumps(record))


def _stored_records(settings: Settings, min_score: float) -> Iterator[dict[str, Any]]:
    """Episodes of the current versions. Any with a refused move is left out, or a model would learn it."""
    prepare_database()
    episodes = Episode.objects.filter(
        game=settings.game,
        **settings.versions().model_dump(),
        task_id__in=[task.id for task in settings.task_list()],
        split="train",
        official_score__gte=min_score,
        refused=0,
    ).exclude(mode="practice")
    for episode in episodes.exclude(player="oracle").order_by("created")[: settings.sft_episodes]:
        yield from sft_records(*transcript_of(episode))
