"""Routes under `/api/v1/`."""

from django.urls import include, path

from planning.boards.api import boards, forecasts, history, imports, plans, sprints, stories

board_patterns = [
    path("", boards.BoardDetailView.as_view()),
    path("workspace/", boards.BoardWorkspaceView.as_view()),
    path("items/", boards.ItemListView.as_view()),
    path("links/", boards.LinkListView.as_view()),
    path("team/", boards.TeamView.as_view()),
    path("audit/", plans.AuditView.as_view()),
    path("moves/", plans.MovesView.as_view()),
    path("undo/", history.UndoView.as_view()),
    path("redo/", history.RedoView.as_view()),
    path("history/", history.HistoryView.as_view()),
    path("removals/", history.RemovalView.as_view()),
    path("sprint/", history.SprintView.as_view()),
    path("sprints/", sprints.SprintListView.as_view()),
    path("sprints/<int:sprint_id>/", sprints.SprintDetailView.as_view()),
    path("sprints/<int:sprint_id>/start/", sprints.StartSprintView.as_view()),
    path("sprints/<int:sprint_id>/close/", sprints.CloseSprintView.as_view()),
    path("stories/", stories.NewStoryView.as_view()),
    path("stories/<path:key>/", stories.StoryView.as_view()),
    path("pins/", plans.PinView.as_view()),
    path("plan/", plans.SuggestedPlanView.as_view()),
    path("plan/request/", plans.PlanRequestView.as_view()),
    path("plan/apply/", plans.ApplyPlanView.as_view()),
    path("forecast/", forecasts.ForecastView.as_view()),
    path("alike/", forecasts.AlikeView.as_view()),
    path("plan.csv", plans.ExportView.as_view()),
]

urlpatterns = [
    path("imports/", imports.ImportCreateView.as_view()),
    path("imports/<uuid:upload_id>/", imports.ImportDetailView.as_view(), name="api-import"),
    path("imports/<uuid:upload_id>/start/", imports.ImportStartView.as_view()),
    path("boards/", boards.BoardListView.as_view()),
    path("boards/<uuid:board_id>/", include(board_patterns)),
]
