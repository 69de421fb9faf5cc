import shutil
import ssl
import subprocess

import pytest

from tests.harness.waiting import missing


def certify(folder):
    """A certificate for 127.0.0.1 that nobody trusts, and its key, named as certbot names them."""
    if not shutil.which("openssl"):
        missing("OpenSSL")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tablee"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return certify(tmp_path_factory.mktemp("tls"))[0]


@pytest.fixture
def tls(certificate, monkeypatch):
    """A server's side of TLS, with a certificate that the site trusts."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_name("privkey.pem"))
    return context
