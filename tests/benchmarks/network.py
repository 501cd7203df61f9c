"""The tick rate of a served world: python -m tests.benchmarks.network"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from tests.servers import Commands

MANAGERS, CREATURES, TICKS = 8, 250, 1000


def measure(folder, lockstep):
    herd = {"count": CREATURES, "power": 5000}
    scenario = {
        "model": "neonoe",
        "map": {"width": 150, "height": 150},
        "rules": {"reproduction": "none", "max_age": 0},
        "arena": {"min_managers": MANAGERS, "tick_limit": TICKS},
        "network": {"lockstep": lockstep},
        "managers": [{"name": f"m{n}", "seat": True, "creatures": [herd]} for n in range(MANAGERS)],
    }
    (path := folder / "eight.toml").write_text(tomli_w.dumps(scenario))
    with Commands() as commands:
        host = commands.serve(path, "--rate", 0)
        for _ in range(MANAGERS):
            commands.join(host, "BasicIA")
        ended = host.wait_for("ended")
        seconds = host.wait_for("verdict")["time"] - host.wait_for("joined")["time"]
    print(
        f"lockstep {lockstep}: {TICKS / seconds:.0f} ticks/s, {ended['agent_steps'] / TICKS:.0f} "
        f"creatures, {sum(ended['missed'].values())} of {MANAGERS * TICKS} turns missed"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["NEONOE_HOME"] = folder
        for lockstep in (True, False):
            measure(Path(folder), lockstep)
