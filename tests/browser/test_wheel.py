import os
import subprocess
import sys
import sysconfig
import venv

from playwright.sync_api import expect

from tests.browser.server import ROOT, free_port, listening_process
from tests.sample import sample_table


def test_the_wheel_runs_outside_the_checkout_and_writes_nothing_there(page, make_study, tmp_path):
    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path, capture_output=True)

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    venv.create(fresh := tmp_path / "venv")
    installer = [sys.executable, "-m", "pip", "--python", fresh / "bin" / "python", "install"]
    run(*installer, "--no-deps", next(tmp_path.glob("*.whl")))
    # The dependencies are borrowed. The checkout is not: its own .pth file is not read this way.
    packages = next(fresh.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (current := tmp_path / "current").mkdir()
    installed, port = set(fresh.rglob("*")), free_port()

    study = make_study(sample_table()).folder.path
    command = [fresh / "bin" / "semchange", "app", study, "--port", port, "--no-browser"]
    environment = os.environ | {"PYTHONPATH": ""}
    with listening_process(command, port, cwd=current, env=environment) as (address, _):
        page.goto(address)
        expect(page.locator(".sc-answer")).to_contain_text("“plane”")
        expect(page.get_by_role("tab", name="Changed words")).to_have_css(
            "color", "rgb(23, 98, 155)"
        )
        again = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=current)
        assert (again.returncode, "choose another with --port" in again.stderr) == (2, True)
    assert set(fresh.rglob("*")) == installed
    assert not list(current.iterdir())
