"""Prints docs/commands.md, from the help of the program that is named as the argument."""

import re
import subprocess
import sys

INTRODUCTION = """# Commands

This page is made from the program's option tables. After you change one, make it again:

    python3 scripts/lib/command_reference.py build/bin/sharkcheck > docs/commands.md

An option whose value ends in `...` can be repeated. The exit status is 0 if nothing is wrong, 1 for
a finding, 2 for bad usage or input, 3 if the harness failed, and 130 after an interrupt.
"""


def paragraphs(program: str, *words: str) -> list[str]:
    done = subprocess.run([program, *words, "--help"], check=True, capture_output=True, text=True)
    return done.stdout.rstrip("\n").split("\n\n")


def link(heading: str) -> str:
    return f"[{heading}](#{heading.lower().replace(' ', '-')})"


def option_table(paragraph: str) -> str:
    lines = []
    for entry in re.split(r"\n  (?=--)", paragraph)[1:]:
        found = re.fullmatch(r"(\S+(?: [A-Z/.]+)?)(?: \(=(\S+)\))? (.*)", " ".join(entry.split()))
        assert found, entry
        option, default, meaning = found.groups()
        meaning = re.sub(r"\S*\*\S*", r"`\g<0>`", meaning)
        if option != "--help":
            lines.append(f"| `{option}` | {meaning}{f' (default: {default})' if default else ''} |")
    return "\n".join(["| option | meaning |", "|---|---|", *lines]) if lines else ""


def reference(program: str) -> str:
    listing = next(part for part in paragraphs(program) if part.startswith("Commands:"))
    commands = re.findall(r"^  (\w+(?: \w+)?)  +(.*)", listing, re.M)
    parts = [INTRODUCTION.rstrip(), "| command | purpose |\n|---|---|\n" +
             "\n".join(f"| {link(name)} | {summary} |" for name, summary in commands)]
    shared: dict[str, str] = {}
    for name, _ in commands:
        usage, *middle, examples = paragraphs(program, *name.split())
        parts += [f"## {name}", "    " + usage.removeprefix("Usage: ")]
        groups = []
        for paragraph in middle:
            caption = paragraph.split(":\n")[0]
            if ":\n  --" not in paragraph:
                parts.append(paragraph)
            elif caption == "Options":
                parts.append(option_table(paragraph))
            else:
                shared[caption] = option_table(paragraph)
                groups.append(link(caption))
        if groups:
            parts.append(f"It also takes these groups of options: {', '.join(groups)}.")
        parts.append(examples.replace(":\n", ":\n\n", 1).replace("\n  ", "\n    "))
    parts.append("## Shared options")
    for caption, table in shared.items():
        parts += [f"### {caption}", table]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    sys.stdout.write(reference(sys.argv[1]))
