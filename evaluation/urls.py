from django.urls import include, path

from evaluation.api import agents as agents_api
from evaluation.api import leaderboard as leaderboard_api
from evaluation.api import runs as runs_api
from evaluation.api import training as training_api
from evaluation.pages import leaderboard, replay, runs, starting, training

api_routes = [
    path("agents/", agents_api.AgentListView.as_view()),
    path("leaderboard/", leaderboard_api.LeaderboardView.as_view()),
    path("suites/", leaderboard_api.SuiteListView.as_view()),
    path("runs/", runs_api.RunListView.as_view()),
    path("runs/<uuid:run_id>/", runs_api.RunDetailView.as_view()),
    path("runs/<uuid:run_id>/episodes/", runs_api.RunEpisodeListView.as_view()),
    path("runs/<uuid:run_id>/report/", runs_api.RunReportView.as_view()),
    path("runs/<uuid:run_id>/misses/", runs_api.RunMissListView.as_view()),
    path("runs/<uuid:run_id>/next/", runs_api.NextEpisodeView.as_view()),
    path("runs/<uuid:run_id>/cancel/", runs_api.CancelRunView.as_view()),
    path("runs/<uuid:run_id>/resume/", runs_api.ResumeRunView.as_view()),
    path("runs/<uuid:run_id>/compare/<uuid:other_id>/", runs_api.CompareRunsView.as_view()),
    path("runs/<uuid:run_id>/export.<slug:extension>", runs_api.ExportRunView.as_view()),
    path("training-runs/", training_api.TrainingListView.as_view()),
    path("training-runs/<uuid:training_id>/", training_api.TrainingDetailView.as_view()),
    path("training-runs/<uuid:training_id>/boards/", training_api.TrainingBoardListView.as_view()),
]

urlpatterns = [
    path("leaderboard/", leaderboard.leaderboard_page, name="leaderboard"),
    path("runs/", runs.run_list, name="runs"),
    path("runs/new/", starting.new_run, name="new-run"),
    path("runs/agents/", starting.agent_choices, name="agent-choices"),
    path("runs/auto-solve/", starting.auto_solve, name="auto-solve"),
    path("runs/training/<uuid:training_id>/", training.training_page, name="training-run"),
    path("runs/<uuid:run_id>/", runs.run_page, name="run"),
    path("runs/<uuid:run_id>/change/", runs.change_run, name="change-run"),
    path("runs/<uuid:run_id>/export.<slug:extension>", runs.export_run, name="export-run"),
    path("runs/<uuid:run_id>/<int:job_id>/", replay.replay_page, name="replay"),
    path("api/v1/", include(api_routes)),
]
