import pytest

from sprintboard.games.grooming.inbox.search import SearchIndex, terms_in

TITLES = ["Upgrade Kiln to 3.6.4", "Upgrade Kiln to 3.6.1", "Upgrade Kiln to 3.8.3", "Release Shop 3.3.5"]


def search(query):
    index = SearchIndex.of((title, "") for title in TITLES)
    return {TITLES[position]: match for position, match in index.best(query, before=len(TITLES), count=5)}


def test_the_same_version_comes_first_and_then_its_series():
    assert list(search("Kiln 3.6.4")) == TITLES[:3]


def test_only_the_same_words_are_a_full_match():
    assert search("Release Shop 3.3.5") == {"Release Shop 3.3.5": 1}
    assert search("Release Shop 3.4.1") == {"Release Shop 3.3.5": 0.5}
    assert search("Release Shop 3.3.5 on Mars")["Release Shop 3.3.5"] < 0.9


@pytest.mark.parametrize("text", ["3.6.4", "v3.6.4", "(3.6.4).", "kiln-3.6.4.jar", "Kiln3.6.4-rc1"])
def test_a_version_is_found_however_it_is_written(text):
    assert {"3.6.4", "3.6"} <= set(terms_in(text))
