from django.urls import include, path

from sprintboard.episodes.api import episodes, scenarios
from sprintboard.episodes.pages import history, home, play, starting
from sprintboard.episodes.protocols.openenv import catalogue

api = [
    path("tasks/", episodes.Tasks.as_view()),
    path("episodes/", episodes.Episodes.as_view()),
    path("episodes/<uuid:episode_id>/", episodes.OneEpisode.as_view()),
    path("episodes/<uuid:episode_id>/steps/", episodes.Steps.as_view()),
    path("episodes/<uuid:episode_id>/hint/", episodes.Hints.as_view()),
    path("episodes/<uuid:episode_id>/debrief/", episodes.Debriefs.as_view()),
    path("episodes/<uuid:episode_id>/practice/", episodes.Practice.as_view()),
    path("scenarios/", scenarios.Scenarios.as_view()),
    path("scenarios/<int:scenario_id>/", scenarios.OneScenario.as_view()),
    path("scenarios/<int:scenario_id>/publish/", scenarios.Publication.as_view()),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("games/<slug:game>/", starting.game_page, name="game"),
    path("play/", starting.start, name="start"),
    path("play/<uuid:episode_id>/", play.episode_page, name="episode"),
    path("play/<uuid:episode_id>/step/", play.step, name="step"),
    path("play/<uuid:episode_id>/hint/", play.hint, name="hint"),
    path("play/<uuid:episode_id>/moves/", play.moves_page, name="moves"),
    path("history/", history.history_page, name="history"),
    path("api/v1/", include(api)),
    path("envs/<slug:game>/", catalogue.info),
    path("envs/<slug:game>/", include("sprintboard.episodes.protocols.urls")),
    path("", include("sprintboard.episodes.protocols.urls")),
]
