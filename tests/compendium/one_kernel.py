"""A pytest plugin with which nbval runs all notebooks in one kernel. A new one for each spends minutes on imports."""

from functools import cache

import nbval.plugin

_FORGET = """%reset -f
__import__("torch").set_grad_enabled(True)
__import__("pandas").reset_option("display.max_colwidth")"""


class Kernel(nbval.plugin.RunningKernel):
    def stop(self):
        """Between notebooks, forget the variables and the settings that they change."""
        self.await_reply(self.execute_cell_input(_FORGET))


started = []


@cache
def _shared(*arguments, **options):
    started.append(Kernel(*arguments, **options))
    return started[-1]


def pytest_configure():
    nbval.plugin.RunningKernel = _shared


def pytest_unconfigure():
    for kernel in started:
        super(Kernel, kernel).stop()
