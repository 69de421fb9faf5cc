"""A proxy on loopback that, like some tunnels, passes an answer on only once it has ended."""

from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

OWN_HEADERS = ("connection", "content-length", "transfer-encoding")


class BufferingProxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url, self.site_port = f"http://127.0.0.1:{self.server_port}", None

    def __enter__(self):
        Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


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
