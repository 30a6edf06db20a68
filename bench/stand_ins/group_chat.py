"""As much of Discord, Slack, Telegram and Matrix as it takes to post."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ChatService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.posts, self.status = [], 200
        self.paths, self.refusals = [], {}  # a status, for the paths with these words
        self.host = f"127.0.0.1:{self.server_port}"
        self.matrix = f"matrix://club:secret@{self.host}/#room"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.paths.append(self.path)
        status = next((s for part, s in self.server.refusals.items() if part in self.path), None)
        is_post = "/_matrix/" not in self.path or "/send/" in self.path
        if is_post and body and not status:
            self.server.posts.append(json.loads(body))
        matrix = {"access_token": "t", "user_id": "@club:here", "room_id": "!room:here"}
        said = matrix | {"ok": True, "retry_after_ms": 600_000}
        reply = b"ok" if "/slack/" in self.path else json.dumps(said).encode()
        self.send_response(status or self.server.status)
        self.send_header("Retry-After", "600")
        self.send_header("Content-Length", len(reply))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *words):
        pass
