"""A push service on loopback. It checks each signature, and decrypts as the browser would.

It is written from RFC 8291 and RFC 8292, and shares no code with the library that the site uses.
"""

import hmac
import json
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


@dataclass(frozen=True)
class Received:
    message: dict
    headers: dict
    claims: dict
    key: str


class Device:
    def __init__(self, endpoint):
        self.endpoint, self.auth = endpoint, secrets.token_bytes(16)
        self.private = ec.generate_private_key(ec.SECP256R1())
        self.public = self.private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.received, self.tries = [], 0
        self.status, self.headers = 201, {}
        self.may_answer = Event()
        self.may_answer.set()

    @property
    def subscription(self):
        keys = {"p256dh": _encoded(self.public), "auth": _encoded(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    @property
    def messages(self):
        return [one.message for one in self.received]

    @property
    def bodies(self):
        return [message["body"] for message in self.messages]

    def decrypt(self, body):
        assert len(body) <= 4096
        salt, senders, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.private.exchange(ec.ECDH(), _point(senders))
        secret = _hkdf(self.auth, shared, b"WebPush: info\0" + self.public + senders)
        key, nonce = (
            _hkdf(salt, secret, b"Content-Encoding: %s\0" % use) for use in (b"aes128gcm", b"nonce")
        )
        plain = AESGCM(key[:16]).decrypt(nonce[:12], sealed, None).rstrip(b"\0")
        assert plain[-1] == 2
        return json.loads(plain[:-1])


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.faults = {}, []

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        for device in self.devices.values():
            device.may_answer.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []

    def new_device(self):
        path = f"/send/{secrets.token_urlsafe()}?token=a%2Bb"
        self.devices[path] = Device(self.origin + path)
        return self.devices[path]

    def checked(self, authorization):
        scheme, _space, rest = authorization.partition(" ")
        parts = dict(part.strip().split("=", 1) for part in rest.split(","))
        head, claims, signature = parts["t"].split(".")
        r, s = (int.from_bytes(half) for half in (_decoded(signature)[:32], _decoded(signature)[32:]))
        signed = f"{head}.{claims}".encode()
        _point(_decoded(parts["k"])).verify(
            utils.encode_dss_signature(r, s), signed, ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(_decoded(claims))
        assert (scheme, json.loads(_decoded(head))["alg"], claims["aud"]) == ("vapid", "ES256", self.origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        return claims, parts["k"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            device = self.server.devices[self.path]
            claims, key = self.server.checked(self.headers["Authorization"])
            assert self.headers["Content-Encoding"] == "aes128gcm"
            received = Received(device.decrypt(body), dict(self.headers), claims, key)
        except Exception as fault:
            self.server.faults.append(fault)
            return self.send_error(400)
        device.tries += 1
        device.may_answer.wait()
        if device.status == 201:
            device.received.append(received)
        self.send_response(device.status)
        for name, value in (device.headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        return self.end_headers()

    def do_GET(self):
        self.server.faults.append("A redirect was followed.")
        self.send_error(405)

    def log_message(self, *arguments):
        pass


def _hkdf(salt, secret, info):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text):
    return urlsafe_b64decode(text + "==")
