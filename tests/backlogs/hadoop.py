"""Apache Hadoop's issues, and which of them its maintainers linked as duplicates."""

import csv

import pytest

from sprintboard.backlogs.reader import read_backlog
from tests.support import ROOT

HADOOP = ROOT.parent / "shared/data/triage"
needs_hadoop = pytest.mark.skipif(not HADOOP.exists(), reason="The Hadoop issues are not here.")


def hadoop_issues():
    """The items, oldest first, and by position the positions of each one's duplicate group."""
    backlog = read_backlog((HADOOP / "hadoop_bugs.csv").read_bytes())
    items = sorted(backlog.items, key=lambda item: (item.created, item.key))
    position = {item.key: at for at, item in enumerate(items)}
    groups = {}
    for key, others in list(csv.reader((HADOOP / "hadoop_duplicates.csv").read_text().splitlines()))[1:]:
        linked = [position[one.strip()] for one in (key, *others.split(","))]
        group = set(linked).union(*(groups.get(at, ()) for at in linked))
        groups |= dict.fromkeys(group, group)
    return items, groups
