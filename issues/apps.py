from django.apps import AppConfig


class IssuesConfig(AppConfig):
    name = "issues"
    verbose_name = "Issue grooming"

    def ready(self) -> None:
        from issues.game.plugin import GroomingPlugin
        from issues.packs.store import stored_pack
        from sprintboard.episodes.plugins import register
        from sprintboard.games.grooming.inbox.packs import register_store

        register(GroomingPlugin())
        register_store(stored_pack)
