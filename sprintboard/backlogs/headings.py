"""Which field a heading suggests, in the trackers and languages that we know."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from sprintboard.backlogs.values import normalise

__all__ = ["FIELDS", "LinkHeading", "Match", "guess_format", "link_heading", "match_heading", "normalise"]

_JIRA_KEYS = (
    "issue key", "work item key", "clave de incidencia", "clave de la incidencia", "vorgangsschlussel",
    "cle de ticket", "chave da item", "chave do item", "chave da pendencia", "chave do problema",
)  # fmt: skip
# Other things go by these names too, such as T-shirt sizes and hours.
LOOSE_POINTS = (
    "estimate",
    "estimation",
    "estimativa",
    "estimacion",
    "weight",
    "effort",
    "size",
    "esforco",
    "esfuerzo",
    "aufwand",
    "schatzung",
)
# A release stands in for the sprint only where a team has no sprints.
RELEASES = ("milestone", "target version")
# As `normalise` spells them. Where several columns could give one field, the earlier heading here wins.
_HEADINGS_BY_FIELD = {
    "key": (
        *_JIRA_KEYS, "key", "clave", "chave", "schlussel", "cle", "iid", "issue id", "bug id", "id",
        "task id", "story id", "user story id", "us id", "ticket id", "item id", "card id", "number",
        "issue number", "ticket", "no", "nr", "ref", "codigo", "nummer", "lfd nr", "numero",
    ),
    "internal_id": (
        "id de la incidencia", "vorgangs id", "id de ticket", "work item id", "id da item", "id do item",
    ),
    "title": (
        "summary", "title", "subject", "resumen", "resumo", "titulo", "zusammenfassung", "titel", "resume",
        "titre", "card name", "task name", "story name", "story title", "user story", "user stories", "name",
        "story", "task", "backlog item", "product backlog item", "historia de usuario", "historia", "tarefa",
        "tarea", "asunto", "assunto", "thema", "sujet", "nome", "nombre", "item", "feature",
        "aufgabe", "aufgabenname", "betreff", "bezeichnung", "anforderung", "arbeitspaket", "tache",
        "intitule", "libelle",
    ),
    "description": (
        "description", "descripcion", "descricao", "beschreibung", "body", "card description", "details",
        "notes",
    ),
    "type": (
        "issue type", "work item type", "work type", "type", "story type", "tracker", "tipo de incidencia",
        "tipo de item", "tipo do item", "tipo", "vorgangstyp", "typ", "type de ticket",
    ),
    "status": (
        "status", "state", "current state", "estado", "situacao", "etat", "statut", "section column",
        "list name", "zustand",
    ),
    "status_category": (
        "status category", "state category", "categoria de estado", "categoria do status",
        "categoria de status", "statuskategorie", "categorie d etat",
    ),
    "resolution": ("resolution", "resolucion", "resolucao", "losung"),
    "done": ("done", "is done", "is completed", "complete", "due complete"),
    "priority": ("priority", "prio", "prioridad", "prioridade", "prioritat", "priorite", "moscow"),
    "points": (
        "story points", "story point estimate", "story point", "storypoints", "story points estimate",
        "points", "pts", "sp", "puntos de historia", "puntos", "pontos de historia", "pontos da historia",
        "estimativa de pontos de historia", "pontos", "punkte", "points d effort", *LOOSE_POINTS,
    ),
    "assignees": (
        "assignee", "assignees", "assigned to", "owner", "owners", "owned by", "persona asignada",
        "asignado a", "responsable", "responsavel", "atribuido para", "atribuido a", "zugewiesene person",
        "zugewiesen an", "bearbeiter", "personne assignee", "assigne a", "assigned", "responsible", "members",
        "assignee username", "assignee email", "zustandig", "zustandige", "zustandiger", "zustandige r",
        "zustandigkeit", "verantwortlich", "verantwortliche", "verantwortlicher", "verantwortliche r",
        "zugewiesen", "bearbeiterin", "bearbeiter in", "encargado", "asignado", "attribue a", "affecte a",
    ),
    "account": (
        "assignee id", "id de la persona asignada", "id do responsavel", "id der zugewiesenen person",
        "id de la personne assignee",
    ),
    "labels": ("labels", "label", "tags", "etiquetas", "rotulos", "categorias", "stichworter", "etiquettes"),
    "sprints": (
        "sprint", "sprints", "sprint name", "sprint number", "sprint no", "iteration path", "iteration",
        "iteracion", "iteracao", "cycle name", "cycle number", "cycle", *RELEASES,
    ),
    "epic": ("epic link", "epic", "epic title", "epico", "epica"),
    "parent": (
        "parent key", "clave principal", "chave pai", "parent issue", "parent task", "parent id", "parent",
        "principal", "pai", "tarefa pai", "ubergeordnet",
    ),
    "rank": (
        "rank", "backlog priority", "stack rank", "clasificacion", "classificacao", "rang", "order",
        "position",
    ),
    "impediment": ("flagged", "impediment", "blocked", "impedimento", "marcado", "sinalizado", "markiert"),
    "created": (
        "created", "created at", "created at utc", "created date", "created on", "date created",
        "creation date", "creada", "creado", "criado", "criada", "criado em", "data de criacao", "erstellt",
        "creation", "erstellt am", "erstelldatum", "erstellungsdatum", "angelegt am", "creado el",
        "fecha de creacion", "cree le", "date de creation", "opened", "opendate", "creation time",
    ),
    "started": (
        "started", "started at", "started on", "date started", "activated date", "begonnen am",
        "gestartet am", "iniciado el", "iniciado em", "commence le",
    ),
    "archived": ("archived", "archived at", "archiviert", "archiviert am", "archivado", "arquivado"),
    "finished": (
        "resolved", "resolution date", "completed", "completed at", "completed on", "completed date",
        "completion date", "date completed", "closed", "closed at", "closed at utc", "closed on",
        "last resolved", "closed date", "date closed", "done date", "finished", "finished at", "accepted at",
        "canceled", "cancelled", "resuelta", "resuelto", "resolvido", "resolvida", "concluido em",
        "data de conclusao", "erledigt", "resolu", "erledigt am", "abgeschlossen am", "geschlossen am",
        "fecha de cierre", "termine le",
    ),
    "state_changed": (
        "status category changed", "categoria de estado cambiada", "categoria do status alterada",
    ),
    "blocks": ("blocks", "blocking", "blocking dependencies", "successors", "bloquea", "bloqueia",
        "nachfolger"),
    "blocked_by": (
        "blocked by", "is blocked by", "blocked by dependencies", "depends on", "dependencies", "dependency",
        "predecessors", "prerequisites", "depende de", "dependencias", "bloqueado por", "abhangig von",
        "abhangigkeit", "abhangigkeiten", "hangt ab von", "blockiert durch", "blockiert von", "vorganger",
        "voraussetzung", "voraussetzungen", "depend de", "dependances", "bloque par", "predecesseurs",
        "predecesoras", "predecessoras",
    ),
    "duplicates": (
        "duplicate of", "duplicates", "duplicated by", "duplicate id", "dupe of", "dup id", "duplicado de",
        "duplikat von", "doublon de",
    ),
    "relations": ("related issues",),
    "blocker": ("blocker",),
    "blocker_status": ("blocker status",),
}  # fmt: skip
FIELDS = tuple(_HEADINGS_BY_FIELD)


class Match(NamedTuple):
    field: str
    rank: int
    """The heading's place in its field's list."""
    name: str
    """The heading as that list spells it."""


class LinkHeading(NamedTuple):
    """One of Jira's columns of links."""

    type: str
    is_outward: bool


_MATCHES = {
    heading: Match(field, rank, heading)
    for field, headings in _HEADINGS_BY_FIELD.items()
    for rank, heading in enumerate(headings)
}
_JIRA_CUSTOM_FIELD = re.compile(
    r"(?:custom field|campo personalizado|benutzerdefinierte(?: felder|s feld)|champs? personnalises?) (.+)"
)
_CUSTOM_FIELDS = ("points", "epic", "sprints", "rank", "impediment")
_POINTS_WITH_MORE_WORDS = re.compile(
    r"(?:estimated|estimate|estimation|effort|size|complexity|aufwand|schatzung|komplexitat|esfuerzo|esforco"
    r"|estimacion|estimativa|charge) (?:in |en |em )?(?:story ?points|points|pts|sp|punkten?|puntos|pontos)"
    r"|story points? (?:sp|estimation|estimated|fibonacci|[\d ]+)"
)
_LINK_WORD = re.compile(r"link|enlace|\blien|verknupfung|vinculo|ligacao")
_OUTWARD = re.compile(r"\b(?:outward|saliente|extern[ao]|saida|ausgehend\w*|sortant)\b")
_INWARD = re.compile(r"\b(?:inward|intern[ao]|entrada|entrante?|eingehend\w*)\b")
_DUPLICATE_LINK_TYPE = re.compile(r"dupli[ck]|doublon")
_BLOCKING_LINK_TYPES = ("blocks", "blocker", "blocking", "bloquea", "bloqueia", "blockiert", "bloque")
# Sets of headings that only one tracker writes.
_TRACKER_SIGNATURES = {
    "jira": [{heading} for heading in _JIRA_KEYS],
    "azure_devops": [{"work item type"}, {"iteration path"}],
    "gitlab": [{"author username"}, {"assignee username"}],
    "linear": [{"cycle number"}, {"cycle name"}, {"roadmaps"}],
    "asana": [{"task id", "completed at"}, {"section column"}],
    "redmine": [{"tracker", "subject"}],
    "pivotal": [
        {"current state", "estimate"},
        {"current state", "owned by"},
        {"current state", "accepted at"},
    ],
    "trello": [{"card name", "list name"}],
}


def match_heading(heading: str) -> Match:
    name = "number" if heading.strip() == "#" else normalise(heading[:200])
    link = link_heading(heading)
    if link and normalise(link.type) in _BLOCKING_LINK_TYPES:
        return _MATCHES["blocks" if link.is_outward else "blocked by"]
    if link and _DUPLICATE_LINK_TYPE.search(normalise(link.type)):
        return _MATCHES["duplicates"]
    # An Azure DevOps tree has a column of titles for each level.
    if re.fullmatch(r"title \d", name):
        return _MATCHES["title"]
    custom = _JIRA_CUSTOM_FIELD.fullmatch(name)
    if custom:
        name = custom[1]
    if _POINTS_WITH_MORE_WORDS.fullmatch(name):
        return _MATCHES["points"]
    match = _MATCHES.get(name)
    if match is None or (custom and match.field not in _CUSTOM_FIELDS):
        return Match("", 0, name)
    return match


def link_heading(heading: str) -> LinkHeading | None:
    before, bracket, link_type = unicodedata.normalize("NFKC", heading[:200]).partition("(")
    words = normalise(before) if bracket else ""
    if not _LINK_WORD.search(words) or not (_OUTWARD.search(words) or _INWARD.search(words)):
        return None
    return LinkHeading(link_type.removesuffix(")").strip(), is_outward=bool(_OUTWARD.search(words)))


def guess_format(headings: Iterable[str]) -> str:
    present = {normalise(heading[:200]) for heading in headings}
    for tracker, signatures in _TRACKER_SIGNATURES.items():
        if any(signature <= present for signature in signatures):
            return tracker
    return "spreadsheet"
