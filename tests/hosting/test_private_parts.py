"""The undocumented parts of libraries that the site overrides or reads.

An override whose method has moved is simply never called, so nothing else would say why a limit
stopped holding. The libraries are read and not imported, as Daphne would take over the event loop.
When this fails after an upgrade, adapt the code, then raise the bound in pyproject.toml.
"""

import ast
from importlib.util import find_spec
from pathlib import Path

import pytest

# By class: methods, with their parameters, and attributes.
USED = {
    "allauth.account.adapter:DefaultAccountAdapter": """
        _get_login_attempts_cache_key(request)
    """,
    "autobahn.websocket.protocol:WebSocketProtocol": """
        sendData(data,sync,chopsize) sendCloseFrame(code,reasonUtf8,isReply) state STATE_OPEN
        STATE_CONNECTING
    """,
    "daphne.http_protocol:WebRequest": "process() check_timeouts() request_start",
    "daphne.server:Server": """
        endpoints timeout_checker() kill_all_applications()
        create_application(protocol,scope) application_checker()
        protocol_disconnected(protocol) connections http_factory ws_factory
    """,
    "daphne.ws_protocol:WebSocketProtocol": """
        onOpen() onMessage(payload,isBinary) handle_reply(message) check_timeouts()
        application_queue handshake_deferred muted last_ping
    """,
    "django.db.backends.postgresql.base:DatabaseWrapper": "_configure_connection(connection)",
    "django.db.models.sql.compiler:SQLCompiler": "as_sql(with_limits,with_col_aliases) connection",
    "django.db.models.sql.query:Query": """
        get_compiler(using,connection,elide_empty) clear_where() combined_queries
    """,
    "twisted.internet.abstract:FileDescriptor": """
        writeSomeData(data) dataBuffer _tempDataLen connected disconnected
    """,
    "twisted.web._http2:H2Connection": """
        _requestReceived(event) _requestDataReceived(event) _requestEnded(event)
        _requestAborted(event) _sendPrioritisedData() openStreamWindow(streamID,increment)
        timeoutConnection() streams conn priority _outboundStreamQueues _sendingDeferred
    """,
    "twisted.web._http2:H2Stream": "_conn _request streamID path",
    "twisted.web.http:HTTPChannel": """
        allHeadersReceived() allContentReceived() rawDataReceived(data) _path length requests
        requestFactory
    """,
    "twisted.web.http:Request": "handleContentChunk(data)",
}


def source_of(module):
    return Path(find_spec(module).origin).read_text(encoding="utf-8")


def parts_of(name):
    module, _, class_name = name.partition(":")
    (found,) = [
        n for n in ast.parse(source_of(module)).body if getattr(n, "name", "") == class_name
    ]
    for node in ast.walk(found):
        match node:
            case ast.FunctionDef(name=method, args=ast.arguments(args=[_, *parameters])):
                yield f"{method}({','.join(each.arg for each in parameters)})"
            case ast.Attribute(value=ast.Name(id="self"), attr=attribute, ctx=ast.Store()):
                yield attribute
    for node in found.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=each)]) | ast.AnnAssign(target=ast.Name(id=each)):
                yield each


@pytest.mark.parametrize("name", USED)
def test_a_class_still_has_the_parts_that_the_site_uses(name):
    assert set(USED[name].split()) - set(parts_of(name)) == set()


@pytest.mark.parametrize(
    ("module", "code"),
    [
        ("allauth.account.adapter", "self._get_login_attempts_cache_key("),
        ("autobahn.websocket.protocol", "from pprint import pformat"),
        ("autobahn.websocket.protocol", "if 0 < self.maxMessagePayloadSize < payload_len"),
        ("daphne.server", "twisted_loop ="),
        ("daphne.server", '["application_instance"]'),
    ],
)
def test_a_module_still_works_as_the_site_assumes(module, code):
    assert code in source_of(module)
