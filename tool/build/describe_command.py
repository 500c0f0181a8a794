"""Writes the man page and the bash and zsh completion from the help text: describe_command.py HELP VERSION FOLDER.

The help has a summary line, then headings that end in a colon over indented rows of a form and its meaning.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

# A flag, with the form of its value if it takes one.
FLAG = re.compile(r"(?<![\w-])(--?[A-Za-z][\w-]*)(?: (?!-)([^\s,\]]+))?")


@dataclass
class Row:
    form: str
    meaning: str


def parse_row(line: str) -> Row:
    # A long form leaves only one space before its meaning, which starts with plain lower-case words.
    parts = re.split(r"\s{2,}", line.strip(), maxsplit=1)
    if len(parts) == 1 and parts[0].startswith("-"):
        parts = re.split(r" (?=[a-z]+ )", parts[0], maxsplit=1)
    return Row(parts[0], parts[1] if len(parts) > 1 else "")


def parse(text: str) -> list[Row | str]:
    """Rows, and the lines of text between them."""
    items: list[Row | str] = []
    for line in filter(str.strip, text.splitlines()):
        if line.startswith("     ") and isinstance(items[-1], Row):
            items[-1].meaning = f"{items[-1].meaning} {line.strip()}".strip()
        else:
            items.append(parse_row(line) if line.startswith(" ") else line)
    return items


def man_page(items: list[Row | str], version: str) -> str:
    def escaped(text: str) -> str:
        return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")

    lines = [f'.TH HIPSHIFT 1 "" "hipshift {version}"', ".nh", ".ad l", ".SH NAME",
             r"hipshift \- translate CUDA to HIP", ".SH DESCRIPTION"]
    for item in items:
        if isinstance(item, Row):
            lines += [".TP", rf"\fB{escaped(item.form)}\fR", escaped(item.meaning)]
        elif heading := re.fullmatch(r"([^:(]+?)(?: \((.*)\))?:\s*(.*)", item):
            lines += [f".SH {heading[1].upper()}", *map(escaped, filter(None, heading.groups()[1:]))]
        else:
            lines += [".PP", escaped(item)]
    return "\n".join([*lines, ".SH SEE ALSO", "The manual is in share/doc/hipshift.", ""])


def commands(rows: list[Row]) -> dict[str, list[str]]:
    """Each subcommand, with its own subcommands."""
    found: dict[str, list[str]] = {}
    for row in rows:
        if usage := re.match(r"hipshift ([a-z]+)(.*)", row.form):
            found.setdefault(usage[1], []).extend(re.findall(r"(?:^ |\| )([a-z]+)", usage[2]))
    return found


def flags(rows: list[Row]) -> dict[str, Row]:
    """Each flag, with the form of its value. Choices from several rows are joined."""
    found = {"--help": Row("", "show the help"), "--version": Row("", "show the version")}
    for row in rows:
        for name, value in FLAG.findall(row.form):
            known = found.get(name)
            if known and "|" in known.form and "|" in value:
                value = "|".join(dict.fromkeys(f"{known.form}|{value}".split("|")))
            found[name] = Row(value, row.meaning)
    return found


def bash_completion(rows: list[Row]) -> str:
    choices = {name: row.form.split("|") for name, row in flags(rows).items() if "|" in row.form}
    choices |= {name: words for name, words in commands(rows).items() if words}
    cases = "".join(f'    {name}) words="{" ".join(words)}" ;;\n' for name, words in choices.items())
    return f"""_hipshift() {{
  local words=
  case $3 in
{cases}  esac
  if [[ $2 == -* ]]; then
    words="{" ".join(flags(rows))}"
  elif ((COMP_CWORD == 1)); then
    words="{" ".join(commands(rows))}"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2" && ((COMP_CWORD == 1)) && compgen -f -- "$2")
}}
complete -o default -o filenames -F _hipshift hipshift
"""


def zsh_completion(rows: list[Row]) -> str:
    specifications = []
    for name, row in flags(rows).items():
        action = f"({row.form.replace('|', ' ')})" if "|" in row.form else "_files"
        meaning = re.sub(r"([][:])", r"\\\1", row.meaning).replace("'", "'\\''")
        specifications.append(f"'*{name}[{meaning}]{f':value:{action}' if row.form else ''}'")
    specifications += [f"""'1: : _alternative "commands:command:({" ".join(commands(rows))})" files:source:_files'""",
                       "'*:source:_files'"]
    return "#compdef hipshift\n_arguments \\\n  " + " \\\n  ".join(specifications) + "\n"


def main(help_file: str, version: str, folder: str) -> None:
    items = parse(Path(help_file).read_text())
    rows = [item for item in items if isinstance(item, Row)]
    Path(folder, "hipshift.1").write_text(man_page(items, version))
    Path(folder, "hipshift").write_text(bash_completion(rows))
    Path(folder, "_hipshift").write_text(zsh_completion(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
