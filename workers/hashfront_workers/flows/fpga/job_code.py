"""The packages here that run inside a job, as that job's files."""

from pathlib import Path

_HERE = Path(__file__).parent


def job_code(*packages: str, under: str = "") -> dict[str, bytes]:
    return {
        f"{under}{package}/{path.name}": path.read_bytes()
        for package in packages
        for path in (_HERE / package).glob("*.py")
    }
