import pytest

WITH_BROWSERS = ("tests/e2e/", "tests/network/")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two browser tests at once would starve each other's video on a small machine."""
    for item in items:
        has_browser = item.nodeid.startswith(WITH_BROWSERS) or item.get_closest_marker("slow")
        item.add_marker(pytest.mark.xdist_group("browsers" if has_browser else "rest"))
