import pytest

from tests.workbench.lab_editor.author import Author


@pytest.fixture
def author(desk):
    return Author(desk).begin()
