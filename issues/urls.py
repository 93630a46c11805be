from django.urls import path

from issues.packs import api as packs_api
from issues.packs import pages as packs_pages
from issues.trackers import api, bulk_api, bulk_pages, pages

urlpatterns = [
    path("boards/<uuid:board_id>/groom/", pages.tracker_page, name="tracker"),
    path("boards/<uuid:board_id>/groom/send/", pages.send_next_release, name="tracker-send"),
    path("boards/<uuid:board_id>/decisions.csv", pages.export_decisions, name="tracker-export"),
    path("boards/<uuid:board_id>/decisions.sh", pages.export_script, name="tracker-script"),
    path("boards/<uuid:board_id>/groom/pairs/", bulk_pages.pairs_page, name="tracker-pairs"),
    path("boards/<uuid:board_id>/groom/list/", bulk_pages.items_page, name="tracker-list"),
    path("boards/<uuid:board_id>/groom/export/", pages.downloads_page, name="tracker-downloads"),
    path("boards/<uuid:board_id>/groom/pack/", packs_pages.pack_page, name="tracker-pack"),
    path("boards/<uuid:board_id>/tracker.pack", packs_pages.download_pack, name="tracker-pack-file"),
    path("api/v1/boards/<uuid:board_id>/pack/", packs_api.BoardPackView.as_view()),
    path("api/v1/boards/<uuid:board_id>/tracker.pack", packs_api.DownloadPack.as_view()),
    path("api/v1/boards/<uuid:board_id>/decisions.sh", api.ExportScript.as_view()),
    path("api/v1/boards/<uuid:board_id>/decisions/bulk/", bulk_api.DecideMany.as_view()),
    path("api/v1/boards/<uuid:board_id>/decisions/items/", bulk_api.LaneItems.as_view()),
    path("api/v1/boards/<uuid:board_id>/duplicates/pairs/", bulk_api.Pairs.as_view()),
    path("api/v1/boards/<uuid:board_id>/decisions/", api.Decisions.as_view()),
    path("api/v1/boards/<uuid:board_id>/decisions/send/", api.SendNextRelease.as_view()),
    path("api/v1/boards/<uuid:board_id>/decisions.csv", api.ExportDecisions.as_view()),
    path("api/v1/boards/<uuid:board_id>/duplicates/", api.Duplicates.as_view()),
]
