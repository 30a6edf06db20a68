import socketserver
import threading


class _Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            answer = 250
            if line.upper().startswith((b"MAIL", b"RCPT")):
                self.server.envelopes.append(line.decode().partition(":")[2].strip())
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                letter = b"".join(iter(self.rfile.readline, b".\r\n")).decode()
                answer = self.server.refusals.pop(0) if self.server.refusals else 250
                if answer == 250:
                    self.server.letters.append(letter)
            self.wfile.write(b"%d\r\n" % answer)


class MailServer(socketserver.ThreadingTCPServer):
    """Just enough SMTP. It answers the first letters with the codes in `refusals`."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.port, self.letters, self.refusals = self.server_address[1], [], []
        self.envelopes = []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
