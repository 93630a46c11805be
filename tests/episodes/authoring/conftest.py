import pytest

from sprintboard.episodes.services import scenarios
from sprintboard.games.core.registry import get_game


@pytest.fixture(autouse=True)
def no_copies_of_contexts(monkeypatch):
    """The test client copies each template's context, and an admin page draws thousands of widgets."""
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *args, **kwargs: None)


@pytest.fixture
def draft(db):
    """Stores a copy of a game's first scenario, or of the task that is named."""

    def draft(name, task_id=None):
        game = get_game(name)
        curated = game.authored(game.curated_file(task_id or game.tasks[0].id))
        return scenarios.create_scenario(curated.model_copy(update={"id": "mine"}))

    return draft
