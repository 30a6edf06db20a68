"""As much of S3 as the site uses, on loopback. It knows one bucket and one access key."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

NAME, KEY_ID = "club-backups", "the-clubs-key"


class StandInBucket(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Requests)
        self.files, self.parts, self.heard = {}, {}, []
        self.refusals = {}  # S3's code for the error, by method
        self.details = {
            "endpoint": f"http://127.0.0.1:{self.server_port}",
            "name": NAME,
            "key_id": KEY_ID,
            "secret": "the/clubs+secret",
        }
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Requests(BaseHTTPRequestHandler):
    def respond(self):
        self.server.heard.append(self.headers)
        address = urlsplit(self.path)
        bucket, _slash, path = address.path[1:].partition("/")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = {k: v[0] for k, v in parse_qs(address.query, keep_blank_values=True).items()}
        if f"Credential={KEY_ID}/" not in self.headers.get("Authorization", ""):
            self.refuse(403, "InvalidAccessKeyId")
        elif bucket != NAME:
            self.refuse(404, "NoSuchBucket")
        elif code := self.server.refusals.get(self.command):
            self.refuse(403, code)
        else:
            getattr(self, self.command.lower())(path, query, body)

    do_GET = do_PUT = do_POST = do_DELETE = respond

    def get(self, path, query, body):
        files = self.server.files
        if not path:
            listed = "".join(
                f"<Contents><Key>{name}</Key><Size>{len(content)}</Size>"
                "<LastModified>2026-01-01T00:00:00Z</LastModified></Contents>"
                for name, content in files.items()
                if name.startswith(query["prefix"])
            )
            return self.answer(200, f"<ListBucketResult>{listed}</ListBucketResult>".encode())
        first, last = map(int, re.findall(r"\d+", self.headers["Range"]))
        where = {"Content-Range": f"bytes {first}-{last}/{len(files[path])}"}
        return self.answer(206, files[path][first : last + 1], where)

    def put(self, path, query, body):
        if "partNumber" in query:
            self.server.parts[path][int(query["partNumber"])] = body
        else:
            self.server.files[path] = body
        self.answer(200)

    def post(self, path, query, body):
        if "uploads" in query:
            self.server.parts[path] = {}
        else:
            parts = self.server.parts.pop(path)
            self.server.files[path] = b"".join(parts[number] for number in sorted(parts))
        self.answer(200, b"<Result><UploadId>1</UploadId><ETag>1</ETag></Result>")

    def delete(self, path, query, body):
        self.server.files.pop(path, None)
        self.answer(204)

    def refuse(self, status, code):
        self.answer(status, f"<Error><Code>{code}</Code></Error>".encode())

    def answer(self, status, body=b"", headers=()):
        self.send_response(status)
        usual = {"ETag": '"1"', "Last-Modified": self.date_time_string()}
        for name, value in {**usual, "Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
