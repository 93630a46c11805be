from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class EpisodesConfig(AppConfig):
    name = "sprintboard.episodes"

    def ready(self) -> None:
        from sprintboard.episodes.pages.visitor import adopt_episodes

        # A signal, because there are four ways in: our page, the admin's, signing up, and the provider.
        user_logged_in.connect(adopt_episodes)
