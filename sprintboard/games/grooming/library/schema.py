"""A library project as its file holds it. The facts are hidden from players, who see only each `text`."""

from collections.abc import Collection
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from sprintboard.frozen import Frozen

Platform = Literal["linux", "macos", "windows", "freebsd", "android", "ios"]
Part = Literal["version", "os", "install", "output"]
"""What a policy may require of a bug report."""
PARTS: tuple[Part, ...] = get_args(Part)

Quote = Annotated[str, Field(min_length=1, max_length=300)]
Release = Annotated[str, Field(pattern=r"^\d+\.\d+$")]


class Facts(Frozen):
    key: Quote
    """The words that show the cause, the wish or the change."""

    @property
    def quotes(self) -> list[str]:
        return [self.key]


class BugFacts(Facts):
    """Each part is a quote from the report, or None where the report lacks it."""

    version: Annotated[str, Field(pattern=r"^\d+\.\d+")] | None = None
    os: tuple[Platform, Quote] | None = None
    install: Quote | None = None
    output: Quote | None = None

    @property
    def quotes(self) -> list[str]:
        quotes = [self.key, self.version, self.os and self.os[1], self.install, self.output]
        return [quote for quote in quotes if quote]

    @property
    def release(self) -> str | None:
        """The release that its version belongs to: 3.1 for 3.1.2 and for 3.1-rc1."""
        return self.version and ".".join(self.version.replace("-", ".").split(".")[:2])

    def gives(self, part: Part) -> bool:
        return getattr(self, part) is not None


class ChangeFacts(Facts):
    area: str


class RequestFacts(ChangeFacts):
    topic: str | None = None
    near: str | None = None
    """A topic that it sounds like, but does not ask for."""


class LibraryReport(Frozen):
    facts: Facts
    text: str
    """The title, on the first line, and then the body."""

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].strip()

    @property
    def body(self) -> str:
        return self.text.partition("\n")[2].strip("\n")

    @model_validator(mode="after")
    def _check_quotes(self) -> Self:
        if not self.title or not self.body:
            raise ValueError("the text needs a title on its first line, and then a body")
        text = self.text.casefold()
        if missing := [quote for quote in self.facts.quotes if quote.casefold() not in text]:
            raise ValueError(f"'{self.title}' does not contain {missing} within one line")
        return self


class Bug(LibraryReport):
    facts: BugFacts


class Request(LibraryReport):
    facts: RequestFacts


class PullRequest(LibraryReport):
    facts: ChangeFacts


class Defect(Frozen):
    id: str
    cause: str
    area: str
    like: str | None = None
    """The id of another defect, which this one resembles."""
    security: bool = False
    false_alarm: bool = False
    """It sounds like a security report, but nothing is exposed."""
    reports: tuple[Bug, ...] = Field(min_length=1)


class Project(Frozen):
    name: str
    about: str
    releases: tuple[Release, ...] = Field(min_length=5)
    """Oldest first."""
    platforms: tuple[Platform, ...] = Field(min_length=3)
    areas: dict[str, str] = Field(min_length=5)
    """The parts of the program, by name, as a policy describes them."""
    topics: dict[str, str] = Field(min_length=5)
    """What people ask for, by id, as a policy names it."""
    defects: tuple[Defect, ...]
    requests: tuple[Request, ...]
    pull_requests: tuple[PullRequest, ...]

    @property
    def bugs(self) -> list[Bug]:
        return [bug for defect in self.defects for bug in defect.reports]

    @property
    def reports(self) -> list[LibraryReport]:
        return [*self.bugs, *self.requests, *self.pull_requests]

    @property
    def reports_and_areas(self) -> list[tuple[LibraryReport, str]]:
        changes: list[Request | PullRequest] = [*self.requests, *self.pull_requests]
        return [
            *((bug, defect.area) for defect in self.defects for bug in defect.reports),
            *((change, change.facts.area) for change in changes),
        ]

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        ids = [defect.id for defect in self.defects]
        if len(set(ids)) < len(ids):
            raise ValueError("two defects have the same id")
        if list(self.releases) != sorted(set(self.releases), key=lambda name: [*map(int, name.split("."))]):
            raise ValueError("list each release once, oldest first")
        if any(defect.security and len(defect.reports) > 1 for defect in self.defects):
            raise ValueError("a security defect has one report")
        references: dict[str, tuple[Collection[str | None], Collection[str]]] = {
            "area": ({area for _, area in self.reports_and_areas}, self.areas),
            "defect": ({defect.like for defect in self.defects}, ids),
            "release": ({bug.facts.release for bug in self.bugs}, self.releases),
            "platform": ({bug.facts.os[0] for bug in self.bugs if bug.facts.os}, self.platforms),
            "topic": ({wish.facts.topic or wish.facts.near for wish in self.requests}, self.topics),
        }
        for kind, (used, declared) in references.items():
            if unknown := sorted(name for name in used if name and name not in declared):
                raise ValueError(f"the project has no {kind} called {unknown[0]}")
        return self
