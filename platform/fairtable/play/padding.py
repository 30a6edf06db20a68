"""In a game with secret sides, the length of an answer must not tell the network whose it is."""

import gzip
from collections.abc import Callable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import patch_vary_headers

from accounts.guests import table_named_in
from fairtable.foundation.prepared import prepared
from fairtable.play.moving import loading
from fairtable.tables.models import Table, TableState, is_table_id
from games.abilities import abilities_of

BLOCK_BYTES = 8192  # a view, a log or a chat seldom needs a second, once it is compressed
GZIP_HEADER_BYTES = 10


class PaddingMiddleware:
    """For every route about a table, since its page, log and chat all differ by role."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        table_id = request.resolver_match and table_named_in(request.resolver_match.kwargs)
        is_whole = isinstance(response, HttpResponse) and response.status_code == 200
        if table_id and is_whole and _has_secret_sides(table_id):
            _pad(response, compress="gzip" in request.headers.get("Accept-Encoding", ""))
        return response


def _has_secret_sides(table_id: str) -> bool:
    known = loading.remembered(table_id)
    if known and not abilities_of(known.terms.rules).has_secret_sides:
        return False
    playing = _playing(table_id) if is_table_id(table_id) else []
    return any(each.has_rules and abilities_of(each.rules).has_secret_sides for each in playing)


@prepared
def _playing(table_id: str) -> QuerySet[Table]:
    return Table.objects.filter(id=table_id, state=TableState.PLAYING).only("game", "rules_version")


def _pad(response: HttpResponseBase, *, compress: bool) -> None:
    assert isinstance(response, HttpResponse)
    if compress:  # gzip has a place for a file's name, which is the padding
        packed = gzip.compress(response.content, compresslevel=6, mtime=0)
        header, name = bytearray(packed[:GZIP_HEADER_BYTES]), b"a" * (~len(packed) % BLOCK_BYTES)
        header[3] = gzip.FNAME
        response.content = bytes(header) + name + b"\0" + packed[GZIP_HEADER_BYTES:]
        response["Content-Encoding"] = "gzip"
    elif response["Content-Type"].startswith(("text/html", "application/json")):
        response.content += b" " * (-len(response.content) % BLOCK_BYTES)
    response["Content-Length"] = len(response.content)
    patch_vary_headers(response, ["Accept-Encoding"])
