"""The shared documents and their statuses. Whose turn it is follows from those alone."""

from sprintboard.games.product.desk import Desk
from sprintboard.games.product.inspection import Defect, Inspection
from sprintboard.games.product.review import Round, mark, read_findings
from sprintboard.games.product.roles import (
    APPROVE,
    DOCUMENTS,
    OWNERS,
    PLAN,
    RESTS_ON,
    REVISE,
    WRITES,
    DocumentName,
)
from sprintboard.games.product.views import Brief, DocumentView, Feedback, Status

MAX_REVISIONS = 2
MAX_FEEDBACK_PER_REVIEW = 100


class Workflow:
    def __init__(self, desk: Desk, brief: Brief) -> None:
        self.desk, self.brief = desk, brief
        self.documents = {name: DocumentView(name=name, author=OWNERS[name]) for name in DOCUMENTS}
        self.versions: list[DocumentView] = []
        self.feedback: list[tuple[Feedback, Defect | None]] = []
        self.rounds: list[Round] = []
        self.revisions = 0
        self.ending: str | None = None
        self.criticised: set[DocumentName] = set()
        self._this_turn: set[DocumentName] = set()
        self.inspection = self._inspect()

    def contents(self) -> dict[DocumentName, str]:
        return {name: document.content for name, document in self.documents.items() if document.version}

    def _inspect(self) -> Inspection:
        return Inspection(
            self.desk, self.contents(), self.brief.description if self.brief.is_own_idea else ""
        )

    @property
    def due(self) -> DocumentName | None:
        owed = (name for name, document in self.documents.items() if document.status in ("draft", "rejected"))
        return None if self.ending else next(owed, None)

    def _set(self, name: DocumentName, status: Status) -> None:
        self.documents[name] = self.documents[name].model_copy(update={"status": status})

    def write(self, action_type: str, content: str) -> None:
        name = WRITES[action_type]
        before = self.documents[name]
        is_sams_draft = name == "STRATEGY" and action_type not in (APPROVE, REVISE)
        changes = {"content": content, "previous": before.content, "version": before.version + 1}
        self.documents[name] = before.model_copy(
            update=changes | {"status": "draft" if is_sams_draft else "in_review"}
        )
        self.versions.append(self.documents[name].model_copy(update={"previous": ""}))
        self._this_turn.add(name)
        for other in DOCUMENTS:
            stands = self.documents[other].status == "in_review" and other not in self._this_turn
            if stands and name in RESTS_ON[other] and content != before.content:
                self._set(other, "draft")
        self.inspection = self._inspect()
        if name in PLAN:
            self._resolve(name)
        elif not is_sams_draft:
            self._review(name, content, action_type)
        if (due := self.due) is None or OWNERS[due] != OWNERS[name]:
            self._this_turn = set()

    def _resolve(self, name: DocumentName) -> None:
        present = {defect.identity for defect in self.inspection.defects}
        for index, (note, defect) in enumerate(self.feedback):
            if defect and note.document == name and not note.superseded:
                self.feedback[index] = (
                    note.model_copy(update={"resolved": defect.identity not in present}),
                    defect,
                )

    def _review(self, name: DocumentName, content: str, action_type: str) -> None:
        sender, defects = OWNERS[name], self.inspection.defects
        findings = read_findings(content, defects)
        self.rounds.append(
            mark(sender, findings, defects, approves=None if sender == "taylor" else action_type == APPROVE)
        )
        self.feedback = [
            (note.model_copy(update={"superseded": True}) if note.sender == sender else note, defect)
            for note, defect in self.feedback
        ]
        if action_type == APPROVE:
            return self._approve()
        usual = "critique" if sender == "taylor" else "request_revision"
        for finding in findings[:MAX_FEEDBACK_PER_REVIEW]:
            about = {
                "addressee": OWNERS[finding.document],
                "document": finding.document,
                "item": finding.item,
            }
            note = Feedback.model_validate(
                about | {"sender": sender, "kind": finding.kind or usual, "comment": finding.text}
            )
            self.feedback.append((note, finding.defect))
        return self._send_back() if action_type == REVISE else None

    def _approve(self) -> None:
        self.ending = "approved"
        for name in DOCUMENTS:
            self._set(name, "approved")
        note = Feedback(
            sender="sam",
            addressee="taylor",
            document="VALIDATION",
            item="",
            kind="approval",
            comment="Approved.",
            resolved=True,
        )
        self.feedback.append((note, None))

    def _send_back(self) -> None:
        if self.revisions == MAX_REVISIONS:
            self.ending = "blocked"
            return
        self.revisions += 1
        for note in self.unresolved():
            if note.kind not in ("suggestion", "question"):
                self.criticised.add(note.document)
                self._set(note.document, "rejected")
        self._set("VALIDATION", "draft")
        self._set("STRATEGY", "draft")

    def unresolved(self) -> tuple[Feedback, ...]:
        return tuple(note for note, _ in self.feedback if not note.resolved and not note.superseded)
