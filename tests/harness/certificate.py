import shutil
import subprocess

from tests.harness.waiting import missing


def certify(folder):
    """A certificate for 127.0.0.1 that nobody trusts, and its key, named as certbot names them."""
    if not shutil.which("openssl"):
        missing("OpenSSL")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tablee"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
