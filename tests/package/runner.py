"""Plays GitHub Actions for a workflow. Each `run:` step is really run, those of our action too.

The checkout, the cache and the artifacts are played with git and folders. Jobs run in order, in
one workspace that is emptied of all but build/, which saves building the same code again.
"""

import fnmatch
import os
import pathlib
import re
import shutil
import subprocess

import yaml

ROOT = pathlib.Path(__file__).resolve().parents[2]


def git(folder, *words):
    return subprocess.run(["git", "-C", folder, *words], check=True, text=True,
                          stdout=subprocess.PIPE).stdout.strip()


def load(text):
    """With every value as text, as a step gets it."""
    return yaml.load(text, yaml.BaseLoader)


def copy(source, target):
    """As an artifact is: without hidden files."""
    shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))


def evaluate(expression, context, failed=False):
    """For the operators and functions that our workflows use. Any other is an error."""
    def translate(token):
        if token[0].startswith("'"):
            return token[0]
        known = {"&&": " and ", "||": " or ", "!": " not ", "always()": "True",
                 "cancelled()": "False", "failure()": str(failed)}
        return repr(str(context.get(token[0], ""))) if "." in token[0] else known[token[0]]
    tokens = r"'[^']*'|&&|\|\||!(?!=)|[a-z][\w.-]*(\(\))?"
    return eval(re.sub(tokens, translate, expression).strip())


def expand(text, context):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda found: str(evaluate(found[1], context)), text)


def is_due(part, context, failed):
    condition = part.get("if", "'yes'").removeprefix("${{").removesuffix("}}")
    return evaluate(condition, context, failed) and (not failed or "()" in condition)


class Runner:
    def __init__(self, folder, origin):
        self.origin, self.folder = origin, folder
        self.workspace, self.temp = folder / "workspace", folder / "temp"
        self.artifacts = folder / "artifacts"
        self.caches = {}
        self.runs = 0

    def play(self, text, ref, context=()):
        """The names of the jobs that failed. `log` and `artifacts` are then this run's."""
        self.runs += 1
        self.log, self.ref = "", ref
        shutil.rmtree(self.artifacts, ignore_errors=True)
        workflow, failed = load(text), []
        context = {"github.run_id": self.runs, "github.run_attempt": 1, "runner.temp": self.temp,
                   **dict(context)}
        for name, job in workflow["jobs"].items():
            if not is_due(job, context, job.get("needs") in failed):
                continue
            for shard in job.get("strategy", {}).get("matrix", {}).get("shard", [""]):
                self.workspace.mkdir(parents=True, exist_ok=True)
                self.temp.mkdir(exist_ok=True)
                self.env = {**os.environ, **workflow.get("env", {}), "GITHUB_REF": ref,
                            "GITHUB_SHA": git(self.origin, "rev-parse", ref),
                            "RUNNER_TEMP": self.temp, "GITHUB_ACTION_PATH": ROOT}
                if not self.steps(job["steps"], {**context, "matrix.shard": shard}):
                    failed.append(name)
        return failed

    def steps(self, steps, context):
        failed = False
        for step in steps:
            if not is_due(step, context, failed):
                continue
            if "run" in step:
                passed = self.run(step, context)
            else:
                inputs = {key: expand(value, context)
                          for key, value in step.get("with", {}).items()}
                passed = self.use(step["uses"].split("@")[0], inputs, context)
            context[f"steps.{step.get('id')}.outcome"] = "success" if passed else "failure"
            failed = failed or not passed
        return not failed

    def run(self, step, context):
        files = {name: self.folder / name for name in ("GITHUB_ENV", "GITHUB_OUTPUT")}
        for file in files.values():
            file.write_text("")
        own = {key: expand(value, context) for key, value in step.get("env", {}).items()}
        done = subprocess.run(["bash", "-e", "-c", expand(step["run"], context)], text=True,
                              cwd=self.workspace, env={**self.env, **files, **own},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.log += f"$ {step['run']}\n{done.stdout}exit status {done.returncode}\n"
        settings, outputs = (dict(line.split("=", 1) for line in file.read_text().splitlines())
                             for file in files.values())
        self.env.update(settings)
        context.update({f"steps.{step['id']}.outputs.{key}": outputs[key] for key in outputs})
        return done.returncode == 0

    def use(self, name, inputs, context):
        path = self.workspace / inputs.get("path", "")
        if name == "OWNER/sharkcheck":
            action = load((ROOT / "action.yml").read_text())
            assert inputs.keys() <= action["inputs"].keys(), inputs
            given = {f"inputs.{key}": inputs.get(key, about.get("default", ""))
                     for key, about in action["inputs"].items()}
            return self.steps(action["runs"]["steps"], {**context, **given})
        if name == "actions/checkout":
            git(path, "init", "--quiet")
            git(path, "config", "remote.origin.url", self.origin.as_uri())
            git(path, "fetch", "--quiet", "--depth=1", "origin", self.ref)
            git(path, "checkout", "--quiet", "--force", "--detach", "FETCH_HEAD")
            git(path, "clean", "--quiet", "-fdx", "--exclude=/build")
        elif name == "actions/cache/save":
            if path.exists():
                self.caches[inputs["key"]] = shutil.copytree(path, self.folder / inputs["key"])
        elif name == "actions/cache/restore":
            prefix = inputs.get("restore-keys", inputs["key"])
            if keys := [key for key in self.caches if key.startswith(prefix)]:
                shutil.copytree(self.caches[keys[-1]], path)
        elif name == "actions/upload-artifact":
            artifact = self.artifacts / inputs["name"]
            if not path.exists():
                return inputs.get("if-no-files-found") != "error"
            artifact.mkdir(parents=True)
            (copy if path.is_dir() else shutil.copy)(path, artifact)
        else:
            assert name == "actions/download-artifact" and inputs["merge-multiple"] == "true", name
            for artifact in fnmatch.filter(os.listdir(self.artifacts), inputs["pattern"]):
                copy(self.artifacts / artifact, path)
        return True
