"""A stand-in for a browser's push service, and for the browser behind it.

It follows RFC 8291 and RFC 8292 with `cryptography` alone, and shares no code with the sender.
"""

import json
import re
import secrets
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

CURVE = ec.SECP256R1()
LARGEST_BODY = 4096


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def hkdf(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Subscription:
    def __init__(self, origin, site_key):
        self.site_key, self.messages = site_key, []
        self._key, self._auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.path = f"/push/{secrets.token_urlsafe(8)}"
        self.fields = {
            "endpoint": origin + self.path,
            "p256dh": encoded(self._point),
            "auth": encoded(self._auth),
        }

    def is_signed(self, authorization, origin, now):
        token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
        header, claims, signature = token.split(".")
        halves = (decoded(signature)[:32], decoded(signature)[32:])
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(self.site_key)).verify(
                encode_dss_signature(*map(int.from_bytes, halves)),
                f"{header}.{claims}".encode(),
                ec.ECDSA(hashes.SHA256()),
            )
        except InvalidSignature:
            return False
        claims = json.loads(decoded(claims))
        return (
            key == self.site_key
            and json.loads(decoded(header))["alg"] == "ES256"
            and claims["aud"] == origin
            and claims["sub"].startswith(("https://", "mailto:"))
            and 0 < claims["exp"] - now <= 24 * 3600
        )

    def decrypt(self, body):
        salt, senders_point, record = body[:16], body[21:86], body[86:]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, senders_point)
        info = b"WebPush: info\0" + self._point + senders_point
        secret = hkdf(self._key.exchange(ec.ECDH(), sender), self._auth, info, 32)
        key = hkdf(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = hkdf(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None)
        return json.loads(padded.rstrip(b"\0").removesuffix(b"\2"))


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        service.asked.append(self.path)
        service.headers.append(self.headers)
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, headers = service.answers.pop(0) if service.answers else (self._take(body), {})
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def _take(self, body):
        subscription = self.server.subscriptions[self.path]
        origin, now = self.server.origin, self.server.now()
        if not subscription.is_signed(self.headers["Authorization"], origin, now):
            return 403
        if self.headers["Content-Encoding"] != "aes128gcm" or not int(self.headers["TTL"]):
            return 400
        if len(body) > LARGEST_BODY:
            return 413
        subscription.messages.append(subscription.decrypt(body))
        return 201

    def log_message(self, *_line):
        pass


class PushService(ThreadingHTTPServer):
    """It gives the first requests the (status, headers) in `answers`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Request)
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.origin = f"https://{self.host}"
        self.subscriptions, self.answers, self.asked = {}, [], []
        self.headers = []
        self.certificate = _write_certificate(folder / "push-service.pem")
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def now(self):
        return time.time()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def subscribe(self, site_key):
        subscription = Subscription(self.origin, site_key)
        self.subscriptions[subscription.path] = subscription
        return subscription


def _write_certificate(path):
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Push stand-in")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=3650))  # the test's clock may be anywhere
        .not_valid_after(now + timedelta(days=3650))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return str(path)
