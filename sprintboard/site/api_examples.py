"""The example body of each API operation. Without one, the API page invents a body that is refused.

Those for boards fit the demo board. A value in angle brackets is one that only the caller can know.
"""

from typing import Any

SCENARIO = """\
game: grooming
id: first_report
title: A first report
project: ladle, a recipe manager
policy:
- {name: Versions, text: We support 2.0 and later. Close bugs reported against anything older.}
- {name: Release, text: Keep any other bug for the next release.}
issues:
- {id: 1, title: Crash in 1.4, decision: close, rule: Versions}
- {id: 2, title: Crash in 2.3, decision: keep, priority: next_release, rule: Release}
"""
TEAM = [{"name": name, "capacity": 14} for name in ("Amara", "Jonas", "Mei", "Rafael")]

# By operation id.
BODIES: dict[str, dict[str, Any]] = {
    "start_episode": {"game": "sprint", "seed": 7, "mode": "practice"},
    "take_step": {"action": {"command": "VIEW_TEAM"}},
    "create_scenario": {"yaml": SCENARIO},
    "open_run": {"game": "sprint", "agent": "reference", "tasks": ["developer_overload"]},
    "rotate_suite": {"game": "sprint"},
    "create_workspace": {"name": "Mobile team"},
    "rename_workspace": {"name": "Platform team"},
    "invite": {"role": "member"},
    "accept_invitation": {"link": "<the link that you were sent>"},
    "set_role": {"role": "owner"},
    "move_board_to_workspace": {"workspace_id": "<the other workspace's id>"},
    "change_import": {"board_name": "Bike share"},
    "set_team": {"members": TEAM, "sprint_days": 10},
    "move_on_board": {"commands": ["ESTIMATE BIKE-220 2"]},
    "pin_story": {"key": "BIKE-112", "pin": True},
    "apply_plan": {},
    "undo_on_board": {},
    "redo_on_board": {},
    "remove_from_board": {"keys": ["BIKE-232"]},
    "move_to_sprint": {"sprint": "Sprint 14", "keep_plan": True},
    "plan_sprint": {"goal": "Companies can pay by invoice."},
    "edit_sprint": {"goal": "Riders can report damage."},
    "start_sprint": {"goal": "Riders can use a promo code."},
    "close_sprint": {"to_backlog": []},
    "make_story": {"title": "Show the nearest free dock", "estimate": 3},
    "edit_story": {"estimate": 5},
    "propose_changes": {
        "title": "Size the refunds API",
        "reasoning": "The other payment APIs took 5 points.",
        "commands": ["ESTIMATE BIKE-227 5"],
    },
    "accept_proposal": {"fingerprint": "<the proposal's trial.fingerprint>", "comment": "Agreed."},
    "decline_proposal": {"comment": "Not in this sprint."},
    "decide_item": {"key": "BIKE-221", "outcome": "next_release"},
    "decide_items": {
        "decisions": [{"key": "BIKE-223", "outcome": "backlog"}, {"key": "BIKE-224", "outcome": "close"}]
    },
    "judge_duplicate_pairs": {
        "verdict": "duplicate",
        "pairs": [{"key": "BIKE-231", "duplicate_of": "BIKE-228"}],
    },
    "send_next_release": {"board": "Next release"},
    "make_pack": {},
}


def add_examples(result: dict[str, Any], **details: object) -> dict[str, Any]:
    """A drf-spectacular hook. `result` is the OpenAPI document."""
    for methods in result["paths"].values():
        for operation in methods.values():
            content = operation.get("requestBody", {}).get("content", {})
            if "application/json" in content and operation["operationId"] in BODIES:
                content["application/json"]["example"] = BODIES[operation["operationId"]]
            if "multipart/form-data" in content:
                _leave_text_fields_empty(content["multipart/form-data"])
    return result


def _leave_text_fields_empty(form: dict[str, Any]) -> None:
    fields = {
        name: field if field.get("format") == "binary" else field | {"example": ""}
        for name, field in form["schema"]["properties"].items()
    }
    form["schema"] = form["schema"] | {"properties": fields}
