"""Runs the real pcs and crm on files, and remembers what they did."""

import hashlib
import subprocess
from dataclasses import dataclass
from pathlib import Path

# One shell runs many jobs, since Python compiles both programs anew in every fresh environment.
JOBS_A_BATCH = 25

# The commands of a job are written as for a cluster. This points them at the job's file.
PRELUDE = """\
set -e
export CIB_file=cib.xml
pcs() { env -u CIB_file pcs -f cib.xml "$@"; }
"""

BATCH = """\
for job; do
  (cd "$job" && cp before.xml cib.xml && bash job.sh >stdout 2>stderr </dev/null; echo $? >status)
done
"""


@dataclass(frozen=True)
class Job:
    cib: str
    commands: str


@dataclass(frozen=True)
class Result:
    succeeded: bool
    stdout: str
    stderr: str
    cib: str


class RealTools:
    """`wrapper` is a command that runs its arguments where pcs and crm are installed."""

    def __init__(self, wrapper: list[str], cache: Path, cached_only: bool = False) -> None:
        self.wrapper = wrapper
        self.cache = cache
        self.cached_only = cached_only
        cache.mkdir(parents=True, exist_ok=True)

    def run(self, jobs: list[Job]) -> list[Result | None]:
        """None stands for a job that was not run."""
        folders = [self._folder(job) for job in jobs]
        waiting = {
            folder: job for folder, job in zip(folders, jobs) if not (folder / "status").exists()
        }
        if not self.cached_only:
            self._run_all(waiting)
        return [self._result(folder) for folder in folders]

    def _folder(self, job: Job) -> Path:
        return self.cache / hashlib.sha256(f"{job.cib}\0{job.commands}".encode()).hexdigest()[:20]

    def _run_all(self, jobs: dict[Path, Job]) -> None:
        for folder, job in jobs.items():
            folder.mkdir(exist_ok=True)
            (folder / "before.xml").write_text(job.cib)
            (folder / "job.sh").write_text(PRELUDE + job.commands + "\n")
        names = [folder.name for folder in jobs]
        while names:
            batch, names = names[:JOBS_A_BATCH], names[JOBS_A_BATCH:]
            command = [*self.wrapper, "bash", "-c", BATCH, "batch", *batch]
            subprocess.run(command, cwd=self.cache, check=True)

    @staticmethod
    def _result(folder: Path) -> Result | None:
        if not (folder / "status").exists():
            return None
        status, stdout, stderr, cib = (
            (folder / name).read_text() for name in ("status", "stdout", "stderr", "cib.xml")
        )
        return Result(status.strip() == "0", stdout, stderr, cib)
