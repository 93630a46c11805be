"""Connects the product game to its tables and its pages."""

from typing import Any, get_args

from django.db.models import QuerySet
from django.http import QueryDict
from pydantic import BaseModel

from planning.products import models
from planning.products.as_campaign import INVENTED
from planning.products.editor.drafts import action_from
from planning.products.score import explain_score
from planning.products.traceability import trace_of
from sprintboard.episodes.authoring.tables import create_rows, fields_of, row_from
from sprintboard.episodes.models import Episode
from sprintboard.episodes.plugins import GamePlugin
from sprintboard.games.core.types import Grade
from sprintboard.games.product import desk
from sprintboard.games.product.match import WARNINGS_SHOWN
from sprintboard.games.product.roles import PHASES, PLAN, RESTS_ON, ROLES
from sprintboard.games.product.scenario import ProductScenario
from sprintboard.games.product.text import DUTIES
from sprintboard.games.product.views import DocumentView, ProductDebrief, ProductObservation, Status

SCRIPT, STYLESHEET = "sprintboard/product.js", "sprintboard/product.css"


class ProductPlugin(GamePlugin):
    game = "product"
    model = models.Brief
    start_template = "product/start.html"

    def load(self, row: models.Brief) -> dict[str, Any]:
        return {
            **fields_of(row, ProductScenario),
            "subjects": [fields_of(subject, desk.Subject) for subject in row.subjects.all()],
            "evidence": _with_subject_names(row.evidence.all(), desk.Evidence),
            "requests": _with_subject_names(row.requests.all(), desk.Request),
            "catalogue": [fields_of(technology, desk.Technology) for technology in row.catalogue.all()],
        }

    def store(self, scenario: ProductScenario, **common: Any) -> models.Brief:
        brief = row_from(models.Brief, scenario, **common)
        brief.save()
        subjects = {row.name: row for row in create_rows(models.Subject, scenario.subjects, brief=brief)}
        create_rows(models.Technology, scenario.catalogue, brief=brief)
        models.Evidence.objects.bulk_create(
            row_from(models.Evidence, entry, brief=brief, subject=subjects[entry.subject])
            for entry in scenario.evidence
        )
        models.Request.objects.bulk_create(
            row_from(models.Request, request, brief=brief, subject=subjects[request.subject])
            for request in scenario.requests
        )
        return brief

    def archive(self, episode: Episode, debrief: ProductDebrief) -> None:
        # Each document's last version is stored with the status that it ended with.
        final = {(document.name, document.version): document for document in debrief.documents}
        versions = [final.get((version.name, version.version), version) for version in debrief.versions]
        create_rows(models.Document, versions, episode=episode)
        create_rows(models.Feedback, debrief.feedback, episode=episode)

    def board(self, observation: ProductObservation) -> dict[str, Any]:
        role, documents = observation.current_agent, observation.documents
        return {
            "script": SCRIPT,
            "stylesheet": STYLESHEET,
            "lanes": [
                (status, [document for document in documents if document.status == status])
                for status in get_args(Status)
            ],
            "duty": DUTIES[role] if role else "",
            "sources": _documents_to_read(observation),
            "trace": trace_of(documents),
            "warnings_are_cut": len(observation.warnings) == WARNINGS_SHOWN,
        }

    def result(self, debrief: ProductDebrief, grade: Grade) -> dict[str, Any]:
        return {
            "stylesheet": STYLESHEET,
            "documents": [document for document in debrief.documents if document.version],
            "trace": trace_of(debrief.documents),
            "invented": INVENTED,
        }

    def explain(self, grade: Grade) -> dict[str, Any]:
        return explain_score(grade)

    def action(self, form: QueryDict) -> dict[str, Any]:
        return action_from(form)

    def start_options(self) -> list[tuple[str, str, dict[str, Any]]]:
        alone = [(role, f"Only {role.capitalize()} ({PHASES[role]})", {"roles": [role]}) for role in ROLES]
        return [
            ("team", "All six roles", {}),
            *alone,
            ("reviewers", "Taylor and Sam", {"roles": ["taylor", "sam"]}),
        ]


def _with_subject_names(rows: QuerySet[Any], part: type[BaseModel]) -> list[dict[str, Any]]:
    """Rows point to their subject, where the scenario format names it."""
    return [fields_of(row, part) | {"subject": row.subject.name} for row in rows.select_related("subject")]


def _documents_to_read(observation: ProductObservation) -> list[DocumentView]:
    """What the document that is due rests on. Sam's verdict is on the whole plan, not only on its review."""
    due = observation.document_due
    if due is None:
        return []
    names = (*PLAN, *RESTS_ON[due]) if due == "STRATEGY" else RESTS_ON[due]
    return [document for document in observation.documents if document.version and document.name in names]
