"""nginx with `deploy/nginx.conf`, of which only the name, the ports and the files are changed."""

import re
import shutil
import ssl
import subprocess

from tests.harness.certificate import certify
from tests.harness.site import ROOT
from tests.harness.waiting import eventually, is_listening, missing, spare_port

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    def __init__(self, folder):
        self.program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
        if not self.program:
            missing("nginx")
        self.folder, self.port, self.plain_port = folder, spare_port(), spare_port()
        self.url = f"https://127.0.0.1:{self.port}"
        certificate, _key = certify(folder)
        self.trust = ssl.create_default_context(cafile=certificate)

    def start(self, ports):
        """In front of the web processes on those ports."""
        site = re.sub(r" *listen \[::\].*\n", "", (ROOT / "deploy/nginx.conf").read_text())
        for theirs, ours in {
            "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{port};" for port in ports),
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/games.example.org": self.folder,
            "/var/log/nginx": self.folder,
            "https://games.example.org": self.url,
        }.items():
            assert theirs in site
            site = site.replace(theirs, str(ours))
        paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in TEMPORARY)
        (file := self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {self.folder}/pid; events {{}} http {{ {paths}\n{site} }}"
        )
        self.process = subprocess.Popen([self.program, "-c", file, "-e", self.folder / "start.log"])
        eventually(lambda: is_listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, self.logs

    def stop(self):
        self.process.kill()
        self.process.wait()

    @property
    def logs(self):
        return "".join(file.read_text() for file in self.folder.glob("*.log"))
