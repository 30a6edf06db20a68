"""OpenAPI knows a schema by its class's name, so of two with one name it describes only one."""

from collections import Counter

from ninja import Schema

from fairtable.wiring.api import api


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_no_two_schemas_of_the_api_share_a_name():
    described = api.get_openapi_schema()["components"]["schemas"]
    names = Counter(each.__name__ for each in descendants(Schema))
    assert [name for name in described if names[name] > 1] == []
