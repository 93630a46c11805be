from csp.decorators import csp_update
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from sprintboard.site import health, metrics

admin.site.site_header = admin.site.site_title = "SprintBoard"
admin.site.index_title = "Scenarios, agents and people"

# Swagger UI sets style attributes. Its scripts are files, like all of ours.
api_page = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api_docs.html")
)


def tokens_moved(request: HttpRequest, rest: str = "") -> HttpResponse:
    """Release 0.1.0 kept tokens in the episodes app."""
    return redirect(f"/admin/accounts/token/{rest}", permanent=True)


urlpatterns = [
    path("health", health.health),
    path("ready", health.ready),
    path("metrics", metrics.metrics),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}sprintboard/icon.svg")),
    path("admin/episodes/token/", admin.site.admin_view(tokens_moved)),
    path("admin/episodes/token/<path:rest>", admin.site.admin_view(tokens_moved)),
    path("admin/", admin.site.urls),
    path("api/", RedirectView.as_view(pattern_name="api-docs")),
    path("api/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/docs/", api_page, name="api-docs"),
    path("", include("evaluation.urls")),
    path("", include("issues.urls")),
    path("", include("planning.boards.urls")),
    path("", include("planning.proposals.urls")),
    path("", include("planning.demo.urls")),
    path("", include("planning.products.urls")),
    path("", include("sprintboard.accounts.urls")),
    path("", include("sprintboard.episodes.urls")),
]

handler400 = "sprintboard.web.error_responses.bad_request"
handler404 = "sprintboard.web.error_responses.not_found"
handler500 = "sprintboard.web.error_responses.server_error"
