"""Trackers, by the names that their makers give them."""

_NAMES = {
    "azure_devops": "Azure DevOps",
    "github": "GitHub",
    "github_project": "GitHub Projects",
    "gitlab": "GitLab",
    "pivotal": "Pivotal Tracker",
}


def tracker_name(tracker: str) -> str:
    """Takes a backlog's `format`."""
    return _NAMES.get(tracker, tracker.capitalize())
