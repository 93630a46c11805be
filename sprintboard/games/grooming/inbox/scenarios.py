"""Makes the inbox task's scenarios, and finds the tracker that one is played on."""

from random import Random

from sprintboard.errors import InvalidInput, ScenarioError
from sprintboard.games.core.types import Split
from sprintboard.games.grooming.generator.tracker import generate_tracker
from sprintboard.games.grooming.inbox.drawing import draw_inbox
from sprintboard.games.grooming.inbox.instructions import PACK_POLICY, STEP_LIMIT
from sprintboard.games.grooming.inbox.pack import Pack
from sprintboard.games.grooming.inbox.packs import open_pack
from sprintboard.games.grooming.inbox.tracker import Tracker
from sprintboard.games.grooming.scenario import GroomingScenario
from sprintboard.games.grooming.tasks import INBOX_TASK

_COMMON = {"id": INBOX_TASK.id, "difficulty": INBOX_TASK.difficulty, "max_steps": STEP_LIMIT}


def generated_inbox(split: Split, rng: Random) -> GroomingScenario:
    """Drawn from the later half of a generated tracker, so that every issue has a history to search."""
    whole = generate_tracker(split, rng)
    issues = Tracker.of(whole).issues
    inbox = draw_inbox(issues[len(issues) // 2 :], rng)
    so_far = tuple(issue for issue in whole.issues if issue.id <= inbox[-1])
    return whole.model_copy(update={**_COMMON, "title": INBOX_TASK.title, "issues": so_far, "inbox": inbox})


def pack_inbox(pack: Pack, split: Split, rng: Random) -> GroomingScenario:
    """It holds only ids and the pack's digest. The texts and the answers stay in the pack."""
    stretch = pack.summary.splits[split]
    return GroomingScenario.model_validate(
        {
            **_COMMON,
            "title": f"An inbox from {pack.summary.name}",
            "project": pack.summary.name,
            "policy": PACK_POLICY,
            "inbox": draw_inbox(pack.tracker.issues[stretch.start : stretch.end], rng),
            "pack": pack.digest,
        }
    )


def tracker_of(scenario: GroomingScenario, pack_name: str | None) -> Tracker:
    if scenario.pack is None:
        return Tracker.of(scenario)
    if pack_name is None:
        raise ScenarioError("This inbox was drawn from a pack, so it needs the option `pack`.")
    pack = open_pack(pack_name)
    if pack.digest != scenario.pack:
        raise InvalidInput("The pack has changed since this inbox was drawn from it.", field="pack")
    return pack.tracker
