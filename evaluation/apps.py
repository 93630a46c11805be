from django.apps import AppConfig
from django.db.models import signals


class EvaluationConfig(AppConfig):
    name = "evaluation"

    def ready(self) -> None:
        from evaluation.models import Run
        from evaluation.ranking import upkeep

        signals.pre_migrate.connect(upkeep.before_migrating, sender=self)
        signals.post_migrate.connect(upkeep.after_migrating, sender=self)
        # Signals, because a run is deleted by the admin, by pruning, and along with its owner.
        signals.pre_delete.connect(upkeep.before_deleting_run, sender=Run)
        signals.post_delete.connect(upkeep.after_deleting_run, sender=Run)
