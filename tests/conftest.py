import pytest
from hypothesis import HealthCheck, settings

from support import tt

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def keyflower(here):
    """`game.db`: four players, forty turns in."""
    tt("new", "keyflower", "--players", 4, "--seed", 1)
    tt("step", "game.db", "--bot", "random", "--turns", 40)
    return here / "game.db"


@pytest.fixture
def claim(here):
    """`game.db`: Anna and Ben, just dealt."""
    tt("new", "claim", "--names", "Anna,Ben", "--seed", 1)
    return here / "game.db"
