from contextlib import contextmanager

import pytest

from fairtable.core.refused import Refused


@contextmanager
def refused(code):
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code
