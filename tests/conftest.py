import os
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import settings

import ctxkit as ck

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache_of_its_own(tmp_path_factory):
    os.environ["CTXKIT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def inbox():
    return ck.scenario("inbox")


@pytest.fixture(scope="session")
def meeting():
    return ck.scenario("meeting")


@pytest.fixture(scope="session")
def chat():
    return ck.scenario("chat")


@pytest.fixture(scope="session")
def emails():
    """Makes a thread from bodies, with the ids m1, m2, ..."""

    def make(*bodies, subject="Plans"):
        start = datetime(2026, 1, 1, tzinfo=UTC)
        return [
            ck.Email(f"m{n}", "m1", "Ann <ann@a.example>", subject, start + timedelta(days=n), body)
            for n, body in enumerate(bodies, 1)
        ]

    return make


@pytest.fixture(scope="session")
def chromium():
    from jupyter_browser import CHROMIUM

    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("CTXKIT_REQUIRE_BROWSER") else pytest.skip
        stop("Browser tests need chromium or google-chrome on PATH.")


@pytest.fixture(scope="session")
def embedding_model():
    from ctxkit.models.embeddings import DownloadError, minilm

    try:
        return minilm()
    except DownloadError as error:
        stop = pytest.fail if os.environ.get("CTXKIT_REQUIRE_DOWNLOADS") == "1" else pytest.skip
        stop(str(error))
