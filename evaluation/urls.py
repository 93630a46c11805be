from django.urls import include, path

from evaluation import api, pages

api_routes = [
    path("agents/", api.Agents.as_view()),
    path("leaderboard/", api.Leaderboard.as_view()),
    path("runs/", api.Runs.as_view()),
    path("runs/<uuid:run_id>/", api.OneRun.as_view()),
    path("runs/<uuid:run_id>/episodes/", api.RunEpisodes.as_view()),
    path("runs/<uuid:run_id>/next/", api.Next.as_view()),
    path("runs/<uuid:run_id>/cancel/", api.Cancellation.as_view()),
    path("runs/<uuid:run_id>/resume/", api.Resumption.as_view()),
    path("runs/<uuid:run_id>/compare/<uuid:other_id>/", api.Pairing.as_view()),
    path("runs/<uuid:run_id>/export.<slug:extension>", api.Export.as_view()),
]

urlpatterns = [
    path("leaderboard/", pages.leaderboard_page, name="leaderboard"),
    path("runs/", pages.run_list, name="runs"),
    path("runs/new/", pages.new_run, name="new-run"),
    path("runs/agents/", pages.agent_choices, name="agent-choices"),
    path("runs/auto-solve/", pages.auto_solve, name="auto-solve"),
    path("runs/<uuid:run_id>/", pages.run_page, name="run"),
    path("runs/<uuid:run_id>/change/", pages.change_run, name="change-run"),
    path("runs/<uuid:run_id>/export.<slug:extension>", pages.export, name="export-run"),
    path("runs/<uuid:run_id>/<int:job_id>/", pages.replay, name="replay"),
    path("api/v1/", include(api_routes)),
]
