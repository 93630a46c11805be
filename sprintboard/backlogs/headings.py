"""What a column's heading means, in the trackers and languages that we know."""

import re
import unicodedata
from collections.abc import Sequence

# Where several columns could give a field that has one value, the earlier name wins.
_NAMES = {
    "key": "issue key|work item key|key|clave de incidencia|clave|schlussel|vorgangsschlussel|"
    "cle de ticket|cle|iid|issue id|id|number|ticket",
    "internal_id": "id de la incidencia|vorgangs id|id de ticket|work item id",
    "title": "summary|title|resumen|titulo|zusammenfassung|titel|resume|titre|name|story|task",
    "description": "description|descripcion|beschreibung|body|details",
    "type": "issue type|work item type|work type|type|tipo de incidencia|tipo|vorgangstyp|type de ticket",
    "status": "status|state|estado|etat",
    "priority": "priority|prioridad|prioritat|priorite",
    "points": "story points|story point estimate|points|estimate|weight|effort|size|puntos de historia|"
    "puntos|punkte",
    "assignees": "assignee|assignees|assigned to|owner|persona asignada|responsable|zugewiesene person|"
    "bearbeiter|personne assignee|assignee username",
    "labels": "labels|label|tags|etiquetas|stichworter|etiquettes",
    "sprints": "sprint|sprints|iteration path|iteration|cycle name|cycle number|milestone",
    "epic": "epic link|epic|epic title|parent key|clave principal|parent issue|parent|principal",
    "created": "created|created at|created at utc|created date|created on|creada|erstellt|creation",
    "blocks": "blocks|blocking",
    "blocked_by": "blocked by|is blocked by|depends on|dependencies|predecessors",
}
FIELDS = tuple(_NAMES)
_MEANINGS = {
    name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split("|"))
}
_CUSTOM = re.compile(
    r"(?:custom field|campo personalizado|benutzerdefinierte felder|champs personnalises) (.+)"
)
_OUTWARD = re.compile(r"\b(?:outward|saliente|externa|ausgehend\w*|sortant)\b.* blocks$")
_INWARD = re.compile(r"\b(?:inward|interna|entrante|eingehend\w*|entrant)\b.* blocks$")
_SIGNATURES = {
    "jira": ("issue key", "work item key", "clave de incidencia", "vorgangsschlussel", "cle de ticket"),
    "azure_devops": ("work item type", "iteration path"),
    "gitlab": ("author username", "assignee username"),
    "linear": ("cycle number", "cycle name", "roadmaps"),
}


def plain(heading: str) -> str:
    """Lower case, with no accents and no punctuation."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", heading.casefold()) if not unicodedata.combining(c)
    )
    return " ".join(re.findall(r"[^\W_]+", letters))


def _meaning(heading: str) -> tuple[str, int]:
    name = "number" if heading.strip() == "#" else plain(heading)
    if _OUTWARD.search(name) or _INWARD.search(name):
        return ("blocks" if _OUTWARD.search(name) else "blocked_by"), 0
    # An Azure DevOps tree has a column of titles for each level.
    name = "title" if re.fullmatch(r"title \d", name) else name
    custom = _CUSTOM.fullmatch(name)
    field, rank = _MEANINGS.get(custom[1] if custom else name, ("", 0))
    return (field, rank) if not custom or field in ("points", "epic", "sprints") else ("", 0)


def read_headings(headings: Sequence[str]) -> list[str]:
    """The field of each column, or '' for one that is not used."""
    meanings = [_meaning(heading) for heading in headings]
    best = dict(sorted(meanings, reverse=True))
    fields = []
    for heading, (field, rank) in zip(headings, meanings, strict=True):
        # Jira keeps points in one of two columns, depending on the kind of project.
        is_used = rank == best[field] or field in ("blocks", "blocked_by") or (field == "points" and rank < 2)
        fields.append(field if is_used else "internal_id" if plain(heading) == "issue id" else "")
    return fields


def format_of(headings: Sequence[str]) -> str:
    names = set(map(plain, headings))
    return next((name for name, signs in _SIGNATURES.items() if names & set(signs)), "spreadsheet")
