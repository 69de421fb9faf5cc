"""Checks that the embedded site installs on Windows, macOS and a Raspberry Pi with no compiler.

pip fetches another platform's wheels, but reads environment markers as this machine's. So they are
read here: those of the lock file, and those of each wheel's own requirements.
"""

import re
import subprocess
import sys
import tempfile
from email import message_from_bytes
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

LOCK = Path(__file__).resolve().parent.parent / "requirements" / "site.txt"
PYTHONS = ("3.11", "3.14")
# Raspberry Pi OS 12 has glibc 2.36.
PI = ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, 37))]
MARKERS = ("os_name", "sys_platform", "platform_system", "platform_machine")
SYSTEMS = {
    "Windows": (["win_amd64"], ("nt", "win32", "Windows", "AMD64")),
    "macOS on Apple silicon": (["macosx_12_0_arm64"], ("posix", "darwin", "Darwin", "arm64")),
    "macOS on Intel": (["macosx_12_0_x86_64"], ("posix", "darwin", "Darwin", "x86_64")),
    "64-bit Raspberry Pi OS": (PI, ("posix", "linux", "Linux", "aarch64")),
}

# Wheels that suit every platform are fetched once.
portable: dict[str, Path] = {}


def applies(requirement: Requirement, environment: dict[str, str]) -> bool:
    return requirement.marker is None or requirement.marker.evaluate(environment)


def locked(environment: dict[str, str]) -> dict[str, str]:
    """Each package's pin and hashes, without its marker."""
    pins = {}
    for line in re.findall(r"^\w.*", LOCK.read_text().replace("\\\n", ""), re.MULTILINE):
        text, option, hashes = line.partition("--hash")
        if applies(pin := Requirement(text.strip()), environment):
            pins[canonicalize_name(pin.name)] = f"{pin.name}{pin.specifier} {option}{hashes}"
    return pins


def fetch(pins: dict[str, str], platforms: list[str], python: str, folder: Path) -> dict[str, Path]:
    wanted = folder / "wanted.txt"
    wanted.write_text("\n".join(pin for name, pin in pins.items() if name not in portable))
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    target = ["--only-binary=:all:", f"--python-version={python}", *(f"--platform={p}" for p in platforms)]
    subprocess.run([*pip, *target, "--dest", folder, "--requirement", wanted], check=True)
    wheels = {parse_wheel_filename(wheel.name)[0]: wheel for wheel in folder.glob("*.whl")}
    portable.update({name: wheel for name, wheel in wheels.items() if wheel.name.endswith("-none-any.whl")})
    return {name: wheels.get(name) or portable[name] for name in pins}


def needs(wheel: Path) -> list[Requirement]:
    with ZipFile(wheel) as archive:
        [file] = (name for name in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return [
            Requirement(need) for need in message_from_bytes(archive.read(file)).get_all("Requires-Dist", [])
        ]


def check(system: str, python: str, folder: Path) -> None:
    platforms, values = SYSTEMS[system]
    environment = dict(zip(MARKERS, values, strict=True))
    environment |= {"python_version": python, "python_full_version": f"{python}.2", "extra": ""}
    print(f"{system}, Python {python}", flush=True)
    wheels = fetch(locked(environment), platforms, python, folder)
    versions = {name: parse_wheel_filename(wheel.name)[1] for name, wheel in wheels.items()}
    for name, wheel in wheels.items():
        for need in needs(wheel):
            version = versions.get(canonicalize_name(need.name))
            if applies(need, environment) and not (version and version in need.specifier):
                sys.exit(f"There {name} needs {need}, which {LOCK.name} does not give. Run bin/lock.")


with tempfile.TemporaryDirectory() as downloads:
    for system in SYSTEMS:
        for python in PYTHONS:
            check(system, python, Path(tempfile.mkdtemp(dir=downloads)))
