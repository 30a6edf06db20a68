"""One real server, which these tests share, and the limits that only it can enforce."""

import json
import signal
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import psutil
import pytest
from django.conf import settings
from django.core.management import call_command
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.actions import create_member, open_to_all
from fairtable.foundation.limits import concurrent_use, socket_frames
from fairtable.foundation.web import request_sizes
from tests.hosting.shell import fairtable, log_lines, only_line, open_table
from tests.support.services import eventually
from tests.support.site import Site, call, socket_to, token_of

METRICS_TOKEN = "the operator's own secret"
A_STRANGER = {"X-Forwarded-For": "203.0.113.9"}  # any sign of a proxy ends loopback's freedom


@pytest.fixture(scope="module")
def server(django_db_setup, django_db_blocker, tmp_path_factory):
    """On the tests' database, which is migrated already, and which it leaves empty."""
    web = Site(
        tmp_path_factory.mktemp("site"),
        DJANGO_SETTINGS_MODULE="tests.hosting.uncompressed",
        FAIRTABLE_METRICS_TOKEN=METRICS_TOKEN,
        FAIRTABLE_LOG_LEVEL="info",
    )
    with django_db_blocker.unblock():
        open_to_all()
        web.member = create_member("north")
        web.token, web.others_token = token_of(web.member), token_of(create_member("east"))
    try:
        web.start()
        yield web
    finally:
        web.kill()
        with django_db_blocker.unblock():
            call_command("flush", interactive=False, verbosity=0)
    assert "Traceback" not in web.log.read_text()


@pytest.fixture
def web(server):
    if server.process.poll() is not None:  # the test before has stopped it
        server.start()
    return server


def raw(web, request):
    with socket.create_connection(("127.0.0.1", web.port), timeout=30) as connection:
        connection.sendall(request)
        response = HTTPResponse(connection)
        response.begin()
        return response.status, response.read()


def readings(web):
    text = call(web, "GET", "/metrics", METRICS_TOKEN, {"Host": "web-1:8000"}).text
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


@pytest.mark.slow
def test_a_huge_body_is_refused_before_it_is_sent(web):
    status, body = raw(web, b"POST /api/tables HTTP/1.1\r\nContent-Length: 9000000000\r\n\r\n")
    assert (status, json.loads(body)["code"]) == (413, "too_large")


def test_a_client_that_sends_its_whole_body_first_still_reads_the_refusal(web):
    in_chunks = call(web, "POST", "/api/tables", content=(b"x" * 2**16 for _ in range(100)))
    assert in_chunks.json() == {
        "code": "too_large",
        "message": "A request may hold 256 KB at most.",
    }
    assert call(web, "POST", "/accounts/login/", content=b"x" * 2**23).status_code == 413


def test_a_body_at_the_limit_is_read(web):
    body = b'{"game": "acquire", "seats": 2}'.ljust(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    assert call(web, "POST", "/api/tables", web.token, content=body).status_code == 200
    assert call(web, "POST", "/api/tables", web.token, content=body + b" ").status_code == 413


@pytest.mark.parametrize("path", ["/settings/picture/", "/owner/"])
def test_a_picture_may_be_larger_than_other_bodies(web, path):
    def status(size):
        return call(web, "POST", path, files={"picture": b"x" * size}).status_code

    assert status(8 * request_sizes.MEGABYTE) == 403  # it reached Django, which wants a CSRF token
    assert status(request_sizes.LARGEST_WITH_PICTURE) == 413


@pytest.mark.parametrize(
    "request_line",
    [
        b"GET / HTTP/1.1\r\nDaphne-Root-Path: \xff",
        b"GET /\xff HTTP/1.1",
        b"GET /%00 HTTP/1.1",
        b"GET /%ed%a0%80?a=%ed%a0%80 HTTP/1.1",
        b"GET /static/../../secret-key HTTP/1.1",
        b"GET * HTTP/1.1",
        b"GET / HTTP/1.1\r\nCookie: sessionid=\xff\xfe; messages=%00; device=:",
        b"GET / HTTP/1.1\r\nAccept-Language: " + b"a-" * 4000,
        b"GET / HTTP/1.1\r\nContent-Type: text/plain; charset=rot13",
        b"GET /api/games HTTP/1.1\r\nAuthorization: Bearer \xff",
        b"GET /metrics HTTP/1.1\r\nAuthorization: Bearer \xff",
        b"GET /ws/site/ HTTP/1.1\r\nUpgrade: websocket",
        b"POST /accounts/login/ HTTP/1.1\r\nContent-Type: multipart/form-data",
    ],
)
def test_an_odd_request_is_no_fault_of_the_site(web, request_line):
    status, body = raw(web, request_line + b"\r\nHost: localhost\r\n\r\n")
    assert status < 500
    assert status != 200 or body.lstrip().startswith(b"<")


@pytest.mark.parametrize("size", [17_000, 1_000_000])
@pytest.mark.parametrize("head", [b"GET /%s HTTP/1.1", b"GET / HTTP/1.1\r\nCookie: %s"])
def test_a_request_line_or_a_header_over_the_limit_is_answered(web, head, size):
    status, body = raw(web, head % (b"x" * size) + b"\r\nHost: localhost\r\n\r\n")
    assert (status, b"too long" in body) == (400, True)


@pytest.mark.parametrize("accept", ["text/html", "*/*"])
def test_a_picture_far_too_large_gets_one_of_the_sites_own_pages(web, accept):
    headers = {"Accept": accept, "Cookie": "django_language=fr"}
    picture = {"picture": b"x" * request_sizes.LARGEST_WITH_PICTURE}
    answer = call(web, "POST", "/settings/picture/", headers=headers, files=picture)
    assert answer.status_code == 413
    assert all(part in answer.text for part in ("site.css", '<html lang="fr"', "Mo au plus"))


def test_a_frame_over_the_limit_closes_with_its_reason(web):
    client = socket_to(web, "/ws/site/")
    client.connection.send("x" * (socket_frames.LARGEST_FRAME + 1))
    with pytest.raises(ConnectionClosed) as closed:
        client.receive()
    assert closed.value.rcvd.code == 1009


def test_a_flood_of_nonsense_is_answered_in_full(web):
    client = socket_to(web, "/ws/site/")
    for _ in range(3000):
        client.connection.send("?")
    assert {client.receive()["code"] for _ in range(3000)} == {"bad_message"}
    client.close()


def test_a_client_that_stops_reading_is_dropped_and_memory_stays_flat(web):
    url = f"ws://127.0.0.1:{web.port}/ws/site/"
    server = psutil.Process(web.process.pid)
    memory = server.memory_info().rss
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    small.connect(("127.0.0.1", web.port))

    def send_and_never_read():
        with connect(url, sock=small, max_queue=1, close_timeout=0) as deaf:
            for _ in range(200_000):
                deaf.send("?" * 2000)

    with pytest.raises(ConnectionClosed):
        send_and_never_read()
    assert readings(web)["fairtable_limits_met_total unread"] == 1
    assert server.memory_info().rss - memory < 20 * request_sizes.MEGABYTE


def test_a_member_has_only_so_many_sockets_but_the_operators_programs_have_more(web):
    token = web.others_token
    with ExitStack() as open_sockets:
        for _ in range(concurrent_use.MEMBER_SOCKETS.most):
            last = socket_to(web, "/ws/site/", token, A_STRANGER)
            open_sockets.callback(last.close)
        with pytest.raises(InvalidStatus) as refused:
            socket_to(web, "/ws/site/", token, A_STRANGER)
        assert refused.value.response.status_code == 429
        socket_to(web, "/ws/site/", token).close()
        socket_to(web, "/ws/site/", web.token, A_STRANGER).close()
    eventually(lambda: readings(web)["fairtable_sockets"] == 0)
    socket_to(web, "/ws/site/", token, A_STRANGER).close()


def test_metrics_are_for_operators_and_count_moves(web):
    assert call(web, "GET", "/metrics").status_code == 403
    assert call(web, "GET", "/metrics", web.token).status_code == 403
    table = open_table(web, web.token)
    call(web, "POST", f"/api/tables/{table}/bots", web.token)
    call(web, "POST", f"/api/tables/{table}/start", web.token)
    client = socket_to(web, f"/ws/tables/{table}/?moves=1", web.token)
    view = client.until(check=lambda view: view["moves"])
    client.send("move", version=view["version"], move=view["moves"][0])
    eventually(lambda: readings(web)["fairtable_moves_total"] == 1)
    now = readings(web)
    assert now["fairtable_move_seconds_bucket +Inf"] == now["fairtable_games_in_progress"] == 1
    assert now["fairtable_sockets"] == now["fairtable_database_up"] == 1
    client.close()


def test_the_log_is_json_and_has_no_link_or_token(web):
    link = web.output.split("one-use link: ")[1].split()[0]
    assert call(web, "GET", link.removeprefix(web.url)).status_code < 400
    open_table(web, web.token)
    *_, by_link, by_token = log_lines(web)
    assert by_link["route"] == "/accounts/owner/<slug:secret>/"
    assert (by_token["route"], by_token["status"]) == ("/api/tables", 200)
    assert by_token["member"] == web.member.pk
    logged = web.output.split(link, 1)[1]
    assert link.split("/")[-2] not in logged
    assert web.token not in logged


@pytest.mark.slow
def test_a_second_process_with_no_redis_is_stopped(web):
    assert "REDIS_URL" in only_line(fairtable(web.environment, "serve", "--port", 0))


@pytest.mark.slow
def test_a_port_in_use_is_one_line(web, folder):
    site = web.environment | {"FAIRTABLE_DATA_DIR": str(folder / "data")}
    failed = fairtable(site, "serve", "--port", web.port)
    assert f"--port {web.port}: Address already in use" in only_line(failed)


@pytest.mark.slow
def test_on_sigterm_work_is_finished_and_sockets_are_told_to_come_back(web):
    client = socket_to(web, "/ws/site/")
    wrong = {"login": "north", "password": "a slow hash", "csrfmiddlewaretoken": "a" * 32}
    form = "&".join(f"{name}={value}" for name, value in wrong.items())
    with socket.create_connection(("127.0.0.1", web.port), timeout=30) as connection:
        connection.sendall(
            f"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={'a' * 32}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(form)}\r\n\r\n{form}".encode()
        )
        for _ in range(2):  # by the second answer, the server has read the request too
            client.connection.send("?")
            client.receive()
        web.process.send_signal(signal.SIGTERM)
        response = HTTPResponse(connection)
        response.begin()
        assert b"do not match" in response.read()
    with pytest.raises(ConnectionClosed) as closed:
        client.receive()
    assert closed.value.rcvd.code == 1012
    web.process.wait(30)
    assert web.process.poll() == 0
    assert "Traceback" not in web.output
