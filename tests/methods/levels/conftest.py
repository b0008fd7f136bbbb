from tests.scoring.conftest import browser, wait  # noqa: F401
