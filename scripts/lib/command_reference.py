"""Prints the list of commands in docs/reference.md, from the help of the program that is named as
the argument."""

import re
import subprocess
import sys
import textwrap


def help_of(program: str, *words: str) -> str:
    done = subprocess.run([program, *words, "--help"], check=True, capture_output=True, text=True)
    return done.stdout


def options_in(paragraph: str) -> list[str]:
    return [name for name in re.findall(r"^  (--[\w-]+)", paragraph, re.M) if name != "--help"]


def line(words: list[str]) -> str:
    return textwrap.fill(" ".join(words), 110, initial_indent=" " * 4, subsequent_indent=" " * 8,
                         break_on_hyphens=False) + "\n"


def synopsis(program: str) -> str:
    """A line for each command, and then one for each group of options that commands share."""
    commands = ""
    groups: dict[str, str] = {}
    for name in sorted(re.findall(r"^  (\w+(?: \w+)?)  ", help_of(program), re.M)):
        usage, *paragraphs = help_of(program, *name.split()).split("\n\n")
        words = usage.removesuffix(" [OPTION...]").split()[2:]
        for paragraph in filter(options_in, paragraphs):
            caption = paragraph.split(":\n")[0]
            if caption == "Options":
                words += options_in(paragraph)
            else:
                group = f"<{caption.split()[-1].lower()}>"
                words.append(group)
                groups[group] = line([group, *options_in(paragraph)])
        commands += line(words)
    return commands + "\n" + "".join(groups.values())


if __name__ == "__main__":
    sys.stdout.write(synopsis(sys.argv[1]))
