"""Times each snippet's retry loop on a fake clock, and prints the runs as JSON."""

import json
import runpy
import time
from pathlib import Path

import urllib3

now = 0.0


def sleep(seconds):
    global now
    now += seconds


time.sleep = sleep
time.monotonic = lambda: now


def with_urllib3(retries, attempt):
    while True:
        try:
            return attempt()
        except urllib3.exceptions.ConnectTimeoutError as error:
            retries = retries.increment("GET", "/", error=error)
            retries.sleep()


def run(snippet):
    global now
    now, starts, timeout = 0.0, [], 0

    def attempt():
        starts.append(now * 1000)
        if len(starts) < 10:
            raise urllib3.exceptions.ConnectTimeoutError()

    try:
        if "http" in snippet:
            options = snippet["http"].connection_pool_kw
            timeout = options["timeout"].total * 1000 if "timeout" in options else 0
            with_urllib3(options["retries"], attempt)
        else:
            snippet["with_retry"](attempt)
    except (urllib3.exceptions.ConnectTimeoutError, urllib3.exceptions.MaxRetryError):
        pass
    return {"starts": starts, "end": now * 1000, "timeout": timeout}


snippets = {path.stem: runpy.run_path(str(path)) for path in Path().glob("snippet*.py")}
print(json.dumps({name: [run(snippet) for _ in range(1000)] for name, snippet in snippets.items()}))
