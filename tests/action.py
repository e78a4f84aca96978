"""Lints the workflows and the manual's recipe, and runs the steps of action.yml as a runner would."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def actionlint() -> str:
    if found := shutil.which("actionlint"):
        return found
    prefix = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "beatlane/actionlint"
    if not (prefix / "bin/actionlint").exists():
        if not shutil.which("micromamba"):
            sys.exit("test-action: install actionlint, or micromamba to fetch it with")
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "actionlint"], check=True)
    return str(prefix / "bin/actionlint")


def lint() -> None:
    """The recipe is linted as if it named this checkout, so that its inputs are held against the Action's."""
    recipe = (ROOT / "docs/ci.md").read_text().split("```yaml\n")[1].split("```")[0]
    local = re.sub(r"uses: \S+/beatlane@\S+", "uses: ./", recipe)
    subprocess.run([actionlint()], cwd=ROOT, check=True)
    subprocess.run([actionlint(), "-stdin-filename", ".github/workflows/recipe.yml", "-"], input=local, text=True, cwd=ROOT, check=True)


def run_action(workspace: Path, cache: Path, inputs: dict[str, str]) -> tuple[int, str]:
    """Gives the exit status of the step that failed, or 0, and what the steps printed. `cache` stands for GitHub's."""
    with tempfile.TemporaryDirectory() as temp:
        values = {f"inputs.{name}": inputs.get(name, about["default"]) for name, about in ACTION["inputs"].items()}
        values["runner.temp"] = temp
        outputs, paths, printed = Path(temp, "outputs"), Path(temp, "paths"), ""
        paths.touch()

        def filled(text: str) -> str:
            return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: values[match[1]], text)

        for step in ACTION["runs"]["steps"]:
            if "if" in step:
                name, unwanted = step["if"].split(" != ")
                if values[name] == unwanted.strip("'"):
                    continue
            outputs.write_text("")
            if "run" in step:
                env = {**os.environ, **{name: filled(text) for name, text in step.get("env", {}).items()}}
                env |= {"GITHUB_ACTION_PATH": str(ROOT), "GITHUB_OUTPUT": str(outputs), "GITHUB_PATH": str(paths)}
                env |= {"RUNNER_TEMP": temp, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"}
                env["PATH"] = os.pathsep.join([*paths.read_text().splitlines(), env["PATH"]])
                shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
                done = subprocess.run(shell, cwd=workspace, env=env, stdout=subprocess.PIPE, text=True)
                printed += done.stdout
                if done.returncode:
                    return done.returncode, printed
            else:
                path, key = filled(step["with"]["path"]), filled(step["with"]["key"])
                assert re.fullmatch(r"beatlane-.*-[0-9a-f]{40}", key), key
                if step["uses"].startswith("actions/cache/save@"):
                    shutil.copytree(path, cache)
                else:
                    outputs.write_text(f"cache-hit={str(cache.exists()).lower()}")
                    if cache.exists():
                        os.symlink(cache, path)
            for name, value in (line.split("=", 1) for line in outputs.read_text().splitlines()):
                values[f"steps.{step['id']}.outputs.{name}"] = value
        return 0, printed


def main() -> None:
    lint()
    with tempfile.TemporaryDirectory() as temp:
        workspace, cache = Path(temp, "work space"), Path(temp, "cache")
        shutil.copytree(ROOT / "beatmaps/tidepool", workspace / "maps")
        for binary in sys.argv[1:]:
            (cache / "bin").mkdir(parents=True)
            os.symlink(Path(binary).resolve(), cache / "bin/beatlane")

        def expect(status: int, words: str, inputs: dict[str, str]) -> None:
            actual, printed = run_action(workspace, cache, inputs)
            if actual != status or words not in printed:
                sys.exit(f"test-action: expected status {status} and {words!r}, and got {actual}:\n{printed}")

        expect(0, "0 warnings", {"golden": "", "check-flags": "--deny-warnings"})
        record = 'mkdir golden; "$0" autoplay maps/hard.osu | "$0" judge maps/hard.osu --inputs - --record golden/auto.blr'
        subprocess.run(["bash", "-ec", record, cache / "bin/beatlane"], cwd=workspace, check=True, stdout=subprocess.DEVNULL)
        expect(0, "1 passed", {"verify-flags": "--shard 1/2 --junit report.xml"})
        lines = (workspace / "maps/hard.osu").read_text().splitlines(keepends=True)
        (workspace / "maps/hard.osu").write_text("".join(lines[:-8]))
        expect(1, "::error file=maps/hard.osu,line=", {})
        expect(0, "1 passed", {"maps": ""})
    print("action: it passes, and fails on a changed map")


main()
