from django.urls import include, path

from planning.proposals import api, pages
from planning.proposals.mcp import server

api_patterns = [
    path("", api.ProposalListView.as_view()),
    path("<uuid:proposal_id>/", api.ProposalDetailView.as_view()),
    path("<uuid:proposal_id>/accept/", api.AcceptView.as_view()),
    path("<uuid:proposal_id>/decline/", api.DeclineView.as_view()),
]

urlpatterns = [
    path("boards/mcp", server.serve, name="board-mcp"),
    path("boards/<uuid:board_id>/proposals/", pages.proposal_list, name="board-proposals"),
    path("boards/<uuid:board_id>/proposals/<uuid:proposal_id>/", pages.proposal_page, name="proposal"),
    path("api/v1/boards/<uuid:board_id>/proposals/", include(api_patterns)),
]
