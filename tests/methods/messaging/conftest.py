import pytest
from django.db import connection

from audit import triggers
from tests.lab import SmallLab


@pytest.fixture
def messaging_lab(transactional_db):
    """A lab for T/CAICI 126 that the gateway's threads can see."""
    triggers.install()
    yield SmallLab("tcaici-126")
    triggers.remove()
    connection.close()
