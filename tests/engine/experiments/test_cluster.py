"""Who may use a cluster. Nothing here reaches any address but loopback."""

import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from textwrap import dedent

import psutil
import pytest

from engine.experiments.batches import runner
from engine.experiments.batches.cluster import is_exposed
from engine.sandbox import viewer
from tests.engine.experiments.test_sweep import rows
from tests.engine.sandbox.harness import source
from tests.servers import until
from tests.support import ROOT, neonoe
from workbench.cli.main import main

ELSEWHERE = "tcp://scheduler.invalid:8786"


@pytest.fixture
def connections(monkeypatch):
    """The addresses asked for. A thread stands in for the cluster, so none is contacted."""
    asked = []
    monkeypatch.setattr(
        runner, "connected_to", lambda to: asked.append(to) or ThreadPoolExecutor(1)
    )
    return asked


def test_only_tls_or_this_computer_is_safe():
    safe = "tls://a.invalid:1 tcp://127.0.0.1:1 127.0.0.2:1 localhost:1 tcp://[::1]:1".split()
    others = """tcp://192.0.2.1:1 a.invalid:1 ws://a.invalid:1 tcp://127.0.0.1.invalid:1 tcp://:1
        tcp://localhost:1@a.invalid:1 tcp://[2001:db8::1]:1 tcp://0.0.0.0:1""".split()
    assert list(filter(is_exposed, safe + others)) == others


@pytest.mark.parametrize(
    "command", ["sweep --ticks 1 --csv out.csv", "tournament --ia RulesIA --ia BrainIA --rounds 1"]
)
def test_a_plain_connection_to_another_computer_needs_trust(
    lab, connections, monkeypatch, capsys, command
):
    monkeypatch.chdir(lab.scenario({}, {"manager": "blue"}, arena={"tick_limit": 1}).parent)
    arguments = [*command.split(), "world.toml", "--scheduler", ELSEWHERE]
    assert main(arguments) == 2 and "without TLS" in capsys.readouterr().err
    assert not connections and not (lab.folder / "out.csv").exists()
    assert (main([*arguments, "--trust"]), connections) == (0, [ELSEWHERE])


def test_a_worker_with_no_kernel_layer_refuses_a_strangers_python(lab, connections, monkeypatch):
    answers = iter([True])  # the sender has the layer, and its workers do not
    monkeypatch.setattr(viewer, "has_kernel_layer", lambda: next(answers, False))
    guest = {"name": "Guest", "sources": {"ia_plugins/Guest.py": source("Guest")}}
    monkeypatch.chdir(lab.scenario({"ia": "Guest"}, ias=[guest]).parent)
    line = "sweep world.toml --vary managers[1].creatures[1].ia=Guest,BasicIA --ticks 1"
    arguments = [*line.split(), "--csv", "out.csv", "--scheduler", "tcp://127.0.0.1:1"]
    main(arguments)
    refused, shipped = (row["error"] for row in rows(lab.folder / "out.csv"))
    assert ("did not run this Python code" in refused, shipped) == (True, "")
    main([*arguments, "--trust"])
    assert [row["error"] for row in rows(lab.folder / "out.csv")] == ["", ""]


def test_tls_with_no_certificate_is_explained(tmp_path, capsys):
    options = "--ticks", "1", "--csv", str(tmp_path / "out.csv"), "--scheduler", "tls://127.0.0.1:1"
    assert main(["sweep", "minos", *options]) == 2
    assert "no certificate" in capsys.readouterr().err


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def end(process):
    for each in (*process.children(recursive=True), process):
        each.kill()
    process.wait()


def is_greeted(port, secret, shows_it):
    context = ssl.create_default_context(cafile=secret)
    context.check_hostname = False
    context.verify_flags |= ssl.VERIFY_X509_STRICT  # the default from Python 3.13
    if shows_it:
        context.load_cert_chain(secret)
    plain = socket.create_connection(("127.0.0.1", port), 60)
    with suppress(ssl.SSLError, ConnectionError), context.wrap_socket(plain) as line:
        return bool(line.recv(1))
    return False


@pytest.mark.skipif(not shutil.which("openssl"), reason="the recipe needs it")
def test_the_manuals_recipe_works_and_shuts_out_those_without_the_secret(tmp_path, monkeypatch):
    page, port = (ROOT / "docs" / "experiments.md").read_text("utf-8"), free_port()
    page = page.partition("## More computers")[2].replace("192.168.1.20", "127.0.0.1")
    page = page.replace("8786", str(port)).replace("--nworkers auto", "--nworkers 1")
    page = page.replace("/home/me", tmp_path.as_posix())
    making, configuration, starting = map(dedent, re.findall(r"```\w+\n(.*?) *```", page, re.S))
    subprocess.run(shlex.split(making), cwd=tmp_path, check=True, capture_output=True)
    (folder := tmp_path / ".config" / "dask").mkdir(parents=True)
    (folder / "neonoe.yaml").write_text(configuration, "utf-8")
    monkeypatch.setenv("DASK_CONFIG", str(folder))
    *servers, (_, *sweep) = map(shlex.split, starting.splitlines())
    with ExitStack() as stack:
        processes = []
        for line in servers:
            processes.append(
                psutil.Popen([sys.executable, "-m", *line], cwd=ROOT, stderr=subprocess.DEVNULL)
            )
            stack.callback(end, processes[-1])
        until(lambda: any(c.laddr.port == port for c in processes[0].net_connections()), 120)
        done = neonoe(*sweep, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert [bool(row["digest"]) for row in rows(tmp_path / "minos.csv")] == [True] * 4
        secret = tmp_path / "cluster.pem"
        assert [is_greeted(port, secret, shows_it) for shows_it in (True, False)] == [True, False]
