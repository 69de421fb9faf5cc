"""Proxies on loopback that fail a stream as real ones do."""

import socket
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

OWN_HEADERS = ("connection", "content-length", "transfer-encoding")


class _Proxy(ThreadingTCPServer):
    request_queue_size, daemon_threads = 64, True

    def __init__(self, handler, site_port):
        super().__init__(("127.0.0.1", 0), handler)
        self.url, self.site_port = f"http://127.0.0.1:{self.server_address[1]}", site_port

    def __enter__(self):
        Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class BufferingProxy(_Proxy):
    """Like some tunnels, it passes an answer on only once it has ended."""

    def __init__(self):
        super().__init__(_Relay, None)


class DroppingRelay(_Proxy):
    """It passes every byte on, until it is told to cut the event streams."""

    def __init__(self, site_port):
        super().__init__(_Pipe, site_port)
        self.streams = []

    def drop_streams(self):
        while self.streams:
            with suppress(OSError):
                self.streams.pop().shutdown(socket.SHUT_RDWR)


class _Pipe(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.site_port)) as site:
            other_end = {site: self.request, self.request: site}
            while chunk := (sender := select(list(other_end), [], [])[0][0]).recv(65536):
                if sender is self.request and b"text/event-stream" in chunk:
                    self.server.streams.append(self.request)
                other_end[sender].sendall(chunk)


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        site = HTTPConnection("127.0.0.1", self.server.site_port)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # Either side may hang up. The site sees its own address as the host, as with a bare proxy_pass.
        with suppress(OSError, HTTPException):
            site.request(
                self.command, self.path, sent, {k: v for k, v in self.headers.items() if k != "Host"}
            )
            answer = site.getresponse()
            body = answer.read()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in OWN_HEADERS:
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
        site.close()

    do_GET = do_POST = relay
