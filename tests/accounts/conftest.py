import pytest
from django.core.cache import cache

from tests.accounts.people import Person


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def olive(db):
    return Person("olive")


@pytest.fixture
def max_(db):
    return Person("max")


@pytest.fixture
def workspace(olive):
    """The API's address of a workspace that Olive owns."""
    return f"/api/v1/workspaces/{olive.api('POST', '/api/v1/workspaces/', {'name': 'Cafe'})['id']}/"


@pytest.fixture
def with_mail(settings, mailoutbox):
    settings.HAS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    return mailoutbox
