"""Jobs for test_workers.py. They are apart from it so that a worker need not import pytest."""

import itertools
import os
import time

from cardgen import files
from cardgen.render.worker_process import Limit, limited


class Jobs:
    def pid(self):
        return os.getpid()

    def read(self, path):
        return files.read_bytes(path)

    def divide(self, number):
        return 1 / number

    def spin(self):
        while True:
            time.sleep(0.01)

    def spin_within_a_limit(self):
        with limited(Limit("The part", seconds=0.1)):
            self.spin()

    def hold_the_interpreter(self):
        sum(itertools.repeat(0))

    def grow(self):
        self.kept = b"x" * 60 * 2**20
        self.spin()

    def allocate(self):
        return b"x" * 2**50

    def crash(self):
        os._exit(3)
