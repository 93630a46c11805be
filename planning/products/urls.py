from django.urls import path

from planning.products import api, pages

urlpatterns = [
    path("product/preview/", pages.preview, name="preview"),
    path("play/<uuid:episode_id>/sprint-board/", pages.sprint_board, name="sprint-board"),
    path("play/<uuid:episode_id>/campaign/", pages.campaign, name="plan-as-campaign"),
    path("api/v1/episodes/<uuid:episode_id>/package.zip", api.Package.as_view(), name="package"),
    path("api/v1/episodes/<uuid:episode_id>/sprint-board/", api.SprintBoard.as_view()),
    path("api/v1/episodes/<uuid:episode_id>/campaign/", api.Campaign.as_view()),
]
