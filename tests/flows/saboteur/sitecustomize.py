"""Disturbs a real stage as it is about to put a finished file in its place, or to import a module."""

import json
import os
import sys
import time
from pathlib import Path


def disturb(order, event, args):
    if event not in ("os.rename", "import") or not order.exists():
        return
    if event == "os.rename" and "__pycache__" in str(args[1]):
        return
    action, target = json.loads(order.read_text())
    if target not in (f"import {args[0]}" if event == "import" else Path(args[1]).as_posix()):
        return
    held = order.with_suffix(".held")
    held.write_text(str(os.getpid()))
    order.unlink()
    if action == "kill":
        os.kill(os.getpid(), 9)
    if action == "fill the disk of":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
    while action == "hold" and held.exists():
        time.sleep(0.05)


if stage := os.environ.get("DVC_STAGE"):
    orders = Path(os.environ["SABOTAGE"], f"{stage.partition('@')[0]}.order")
    sys.addaudithook(lambda event, args: disturb(orders, event, args))
