from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "planning.campaigns"
    verbose_name = "Campaigns"

    def ready(self) -> None:
        from planning.campaigns.plugin import CampaignPlugin
        from sprintboard.episodes.plugins import register

        register(CampaignPlugin())
