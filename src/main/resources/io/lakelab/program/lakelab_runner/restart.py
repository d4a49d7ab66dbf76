"""Runs one program after another on the same JVM, with nothing left over from the one before."""

import os
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path

WANTED = 75
THE_JVMS_OWN = {"gateway", "jvm.log", "hosts", "work"}


def repeat(serve: Callable[[int], int]) -> None:
    """Each program gets a copy of this process, in which no learner's code has run."""
    for number in count():
        child = os.fork()
        if child == 0:
            os._exit(serve(number))
        while (ended := os.wait())[0] != child:
            pass
        if os.waitstatus_to_exitcode(ended[1]) != WANTED:
            os._exit(0)


def forget_everything(scratch: Path) -> None:
    """Stops Spark's context, with its sessions and caches, and empties the scratch folder."""
    from pyspark import SparkContext

    SparkContext._ensure_initialized()
    spark = SparkContext._jvm.org.apache.spark
    context = getattr(getattr(spark, "SparkContext$"), "MODULE$").getActive()
    if context.isDefined():
        context.get().stop()
    spark.sql.SparkSession.clearDefaultSession()
    left = [entry for entry in scratch.iterdir() if entry.name not in THE_JVMS_OWN]
    for entry in [*left, *(scratch / "work").iterdir()]:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry, ignore_errors=True)
        else:
            entry.unlink()
