"""The projects that generated trackers belong to. Those in HELD_OUT appear in the test split only."""

from typing import NamedTuple


class Area(NamedTuple):
    command: str
    doing: str
    """What someone who runs it is doing, in words that keep the command's stem."""


class Project(NamedTuple):
    tool: str
    about: str
    thing: str
    areas: tuple[Area, ...]


def _project(tool: str, about: str, thing: str, areas: str) -> Project:
    return Project(tool, about, thing, tuple(Area(*area.split(": ")) for area in areas.split("; ")))


SHARED = (
    _project(
        "keepsake",
        "a backup tool",
        "file",
        "restore: restoring last week's snapshot; prune: pruning old "
        "snapshots; verify: verifying the repository; mount: mounting a snapshot; diff: diffing two "
        "snapshots; copy: copying to my second repository",
    ),
    _project(
        "inkwell",
        "a static site generator",
        "page",
        "build: building my blog; serve: serving the site "
        "locally; deploy: deploying to my host; lint: linting the content; import: importing my old "
        "posts; translate: translating the docs",
    ),
    _project(
        "shoebox",
        "a photo organiser",
        "photo",
        "scan: scanning my library; tag: tagging a batch; resize: "
        "resizing an album; dedupe: deduping the holiday pictures; export: exporting an album; rename: "
        "renaming by date",
    ),
    _project(
        "tabulate-it",
        "a toolkit for CSV",
        "table",
        "join: joining two exports; sort: sorting by a column; "
        "pivot: pivoting the monthly figures; validate: validating against a schema; split: splitting by "
        "region; sample: sampling some rows",
    ),
    _project(
        "crate",
        "a music library manager",
        "track",
        "fetch: fetching cover art; convert: converting to "
        "Opus; index: indexing my collection; normalize: normalizing the volume; embed: embedding lyrics; "
        "organize: organizing by artist",
    ),
    _project(
        "sluice",
        "a log shipper",
        "log",
        "tail: tailing a service; forward: forwarding to the collector; "
        "rotate: rotating at midnight; parse: parsing with a custom pattern; replay: replaying yesterday; "
        "compact: compacting the buffer",
    ),
)

HELD_OUT = (
    _project(
        "quire",
        "an e-book converter",
        "book",
        "merge: merging several volumes; extract: extracting the "
        "chapters; reflow: reflowing for a small screen; inspect: inspecting the metadata; bundle: "
        "bundling fonts; publish: publishing to my reader",
    ),
    _project(
        "waypost",
        "a toolkit for GPS tracks",
        "route",
        "simplify: simplifying a long hike; render: "
        "rendering a map; trim: trimming the start; elevate: elevating from terrain data; stitch: stitching "
        "two days together; measure: measuring the climb",
    ),
    _project(
        "subtle",
        "a subtitle editor",
        "caption",
        "shift: shifting the timings; burn: burning into the "
        "video; align: aligning to the audio; clean: cleaning the markup; preview: previewing a scene; "
        "transcribe: transcribing an interview",
    ),
)
