from django.apps import AppConfig


class SprintsConfig(AppConfig):
    name = "planning.sprints"
    verbose_name = "Sprint planning"

    def ready(self) -> None:
        from planning.sprints.plugin import SprintPlugin
        from sprintboard.episodes.plugins import register

        register(SprintPlugin())
