"""Plays one curated sprint scenario with SprintBoard's own client. Usage: python typed_client.py [URL]"""

import sys

from sprintboard.client import RemoteEnvironment

url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
with RemoteEnvironment(url, "sprint", "missing_dependency") as env:
    print(env.reset().text)
    for command in ("VIEW_SPRINT", "VIEW_TEAM", "ASSIGN 301 Victor", "FINALIZE_SPRINT"):
        print(f"> {command}\n{env.step({'command': command}).observation.text}")
    print("Score:", env.grade().score)
