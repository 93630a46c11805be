import pytest

from tests.mock_model import model

__all__ = ["model"]


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("olive")
