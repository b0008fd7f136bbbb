"""An installed GradeLab works with no checkout in reach."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from cryptography import x509

from reports.verification.bundles import check_bundle
from tests.server import environment, serving

CHECKOUT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
# The linters come with the borrowed libraries.
BORROWED_PROGRAMS = {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}


def run(*command, **options):
    ended = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def fresh_copy(folder):
    """The work tree as it stands, committed or not, without what a build leaves in it."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.mo", "dist")
    shutil.copytree(CHECKOUT, folder, ignore=ignored)
    shutil.copy(CHECKOUT / ".gitignore", folder)
    return folder


def as_wheel(source, program):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", source.parent, source)
    [wheel] = source.parent.glob("*.whl")
    return wheel


def as_git_url(source, program):
    git = (program("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=t@example.com")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message", "Copy")
    return f"git+{source.as_uri()}"


def install(requirement, folder):
    """A new environment that borrows this one's libraries, but not its editable install."""
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    run(*PIP, "--python", python, "install", "--no-deps", "--no-compile", requirement)
    # Python does not follow the .pth files of a folder that a .pth file names.
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    probe = "import importlib.util as u, labsite; print(labsite.__file__, u.find_spec('manage'))"
    assert run(python, "-c", probe, cwd=folder).strip() == f"{packages}/labsite/__init__.py None"
    return folder / "bin" / "gradelab"


class Visitor:
    def __init__(self, url):
        self.url = url
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def read(self, path, **form):
        data = urlencode(form).encode() if form else None
        with self.opener.open(self.url + path, data, timeout=60) as response:
            return response.read()

    def page(self, path, **form):
        return self.read(path, **form).decode()

    def post(self, path, **form):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.page("/sign-in/"))[1]
        return self.page(path, csrfmiddlewaretoken=token, **form)


def installed_files(command):
    [packages] = command.parents[1].glob("lib/python*/site-packages")
    files = (path for path in packages.rglob("*") if path.is_file() and path.suffix != ".pyc")
    found = {path.relative_to(packages): path for path in files if ".dist-info" not in str(path)}
    return {name: path.read_bytes() for name, path in found.items()}


@pytest.mark.slow
def test_a_wheel_and_a_git_address_install_alike_and_serve_the_demo(tmp_path, program):
    pdftotext, home = program("pdftotext"), tmp_path / "lab"
    source = fresh_copy(tmp_path / "source")
    from_git = install(as_git_url(source, program), tmp_path / "from-git")
    gradelab = install(as_wheel(source, program), tmp_path / "environment")
    assert installed_files(from_git) == installed_files(gradelab)
    shutil.rmtree(source)

    def demo(*options):
        variables = environment(home, BORROWED_PROGRAMS)
        printed = run(gradelab, "demo", *options, env=variables, cwd=tmp_path)
        return dict(re.findall(r"^(\w+) +([0-9a-f]{12})$", printed, re.M))

    passwords = demo()
    assert list(passwords) == ["manager", "tester", "reviewer", "signatory", "client"]
    assert len(set(passwords.values())) == 5
    exported = tmp_path / "exported"
    assert demo("--export", exported) == passwords
    trusted = x509.load_pem_x509_certificates((exported / "lab.pem").read_bytes())
    checked = [check_bundle(path, trusted) for path in exported.glob("bundle-*-assessor.zip")]
    assert all(found.trusted and not found.problems for found in checked)
    assert len({found.manifest["grader"] for found in checked}) == 5

    with serving(home, command=[gradelab]) as server:
        visitor = Visitor(server.url)
        chinese = visitor.post("/sign-in/", username="client", password=passwords["client"])
        assert re.search(r"<h1>[一-鿿]", chinese)
        english = visitor.post("/language/", language="en")
        assert "Demo data: no real product was tested." in english

        listed = visitor.page("/commissions/")
        links = set(re.findall(r'href="(/commissions/[0-9a-f-]{36}/)"', listed))
        commissions = {re.search(r"· (D\w-\d+) ·", visitor.page(link))[1]: link for link in links}
        assert set(commissions) == {
            "DP-300",
            "DP-200",
            "DT-100",
            "DA-1",
            "DR-1",
            "DR-2",
            "DV-1",
            "DC-1",
            "DA-2",
            "DV-2",
            "DC-2",
        }
        for link in commissions.values():
            assert "Simulated device" in visitor.page(f"{link}grade/")
        assert len(documents(visitor.page(f"{commissions['DR-2']}report/"))) == 4
        grade = visitor.page(f"{commissions['DP-300']}grade/")
        assets = re.findall(r'"(/static/[^"]+)"', grade)
        assert len(assets) >= 5
        assert all(map(visitor.read, assets))

        certified, missed, half_way = (
            visitor.page(f"{commissions[model]}report/") for model in ("DP-300", "DP-200", "DT-100")
        )
        assert all("Target L3" in page for page in (certified, missed, half_way))
        assert "<dd>L3 Assistance</dd>" in certified
        assert "<dd>L2 Tool</dd>" in missed
        assert [len(documents(page)) for page in (certified, missed, half_way)] == [4, 2, 0]
        progress = re.search(r"(\d+) of (\d+) cases", visitor.page(commissions["DT-100"]))
        # Its spoken cases wait to be judged.
        assert 0 <= int(progress[2]) // 2 - int(progress[1]) <= 4

        for link in documents(certified):
            text = subprocess.check_output([pdftotext, "-", "-"], input=visitor.read(link)).decode()
            assert "演示手机" in text
            assert "DP-300" in text
        assert "Traceback" not in server.output


def documents(page):
    return re.findall(r'href="(/documents/[^"]+)"', page)
