from django.urls import include, path

from planning.boards import api, import_api, import_pages, pages

board_api = [
    path("", api.OneBoard.as_view()),
    path("items/", api.Items.as_view()),
    path("links/", api.Links.as_view()),
    path("team/", api.TheTeam.as_view()),
    path("audit/", api.Audit.as_view()),
    path("moves/", api.Moving.as_view()),
    path("undo/", api.Undoing.as_view()),
    path("pins/", api.Pins.as_view()),
    path("plan/", api.Plan.as_view()),
    path("plan/apply/", api.Applying.as_view()),
    path("plan.csv", api.Export.as_view()),
]

urlpatterns = [
    path("boards/", import_pages.board_list, name="boards"),
    path("imports/", import_pages.receive, name="import"),
    path("imports/<uuid:upload_id>/", import_pages.upload_page, name="upload"),
    path("boards/<uuid:board_id>/", pages.board_page, name="board"),
    path("boards/<uuid:board_id>/team/", pages.team_page, name="board-team"),
    path("boards/<uuid:board_id>/plan/", pages.plan_page, name="board-plan"),
    path("boards/<uuid:board_id>/share/", pages.share_page, name="board-share"),
    path("boards/<uuid:board_id>/plan.csv", pages.export, name="board-export"),
    path("boards/<uuid:board_id>/delete/", pages.delete, name="board-delete"),
    path("api/v1/imports/", import_api.Imports.as_view()),
    path("api/v1/imports/<uuid:upload_id>/", import_api.OneImport.as_view()),
    path("api/v1/imports/<uuid:upload_id>/start/", import_api.ImportStart.as_view()),
    path("api/v1/boards/", api.Boards.as_view()),
    path("api/v1/boards/<uuid:board_id>/", include(board_api)),
]
