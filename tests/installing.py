"""Installing into a new virtual environment outside the checkout, which borrows the dependencies of this one."""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check", "--quiet")


class Installation:
    def __init__(self, home, requirement):
        self.home, prefix = home, {"base": home / "venv", "platbase": home / "venv"}
        venv.create(home / "venv", symlinks=os.name != "nt")
        self.scripts, self.packages = (Path(sysconfig.get_path(key, "venv", prefix)) for key in ("scripts", "purelib"))
        (self.packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        self.env = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "VIRTUAL_ENV")}
        self.env |= {
            "HF_HUB_CACHE": str(home / "hub"),
            "DVC_SITE_CACHE_DIR": str(home / "dvc"),
            "PREFECT_HOME": str(home / "prefect"),
        }
        self.run(self.scripts / "python", "-m", "pip", "install", "--ignore-installed", *OFFLINE, requirement)

    def run(self, *command, cwd=".", fails=False):
        done = subprocess.run(command, cwd=self.home / cwd, env=self.env, capture_output=True, encoding="utf-8")
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stderr if fails else done.stdout

    def check(self):
        top = {path.name for path in self.packages.iterdir() if path.suffix not in (".dist-info", ".pth")}
        assert top == {"emolib"}
        assert self.run(self.scripts / "python", "-c", "import emolib; print(emolib.__file__)").startswith(
            str(self.home)
        )
