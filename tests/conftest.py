import os

import pytest


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since browser tests often wait. Named files run in one process."""
    if config.args_source != pytest.Config.ArgsSource.TESTPATHS:
        return 0
    return min(os.cpu_count() + 1, 6)
