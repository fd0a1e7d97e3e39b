"""Draws docs/run.svg, the README's picture, from a real run.

    python3 scripts/picture.py target/release/golfcheck

It needs Python 3, Node and Ruby.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLOURS = {"2": "#8b949e", "31": "#ff7b72", "32": "#56d364", "33": "#e3b341", "34": "#79c0ff"}
CHARACTER_WIDTH, LINE_HEIGHT, MARGIN = 8.5, 18, 16

FILES = {
    "chunk.tests": """\
[1, 2, 3, 4], 2    -> [[1, 2], [3, 4]]
[5, 6, 7], 1       -> [[5], [6], [7]]
[7, 8, 9], 3       -> [[7, 8, 9]]
[1, 2, 3, 4, 5], 2 -> [[1, 2], [3, 4], [5]]
[6], 4             -> [[6]]
""",
    "chunk.js": "n=>g=a=>a+a?[a.splice(0,n),...g(a)]:a",
    "chunk.py": "lambda l,n:zip(*[iter(l)]*n)",
    "chunk.rb": "p [*eval(gets).each_slice(gets.to_i)]",
}
ANSWERS = "chunk.js chunk.py chunk.rb"
# Each with the exit status that it must have.
COMMANDS = {"cat chunk.tests": 0, f"grep . {ANSWERS}": 0, f"golfcheck run {ANSWERS}": 1}


def transcript(golfcheck: Path) -> str:
    """The commands and what they print, in a folder that holds the files."""
    path = f"{golfcheck.parent}:{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "CLICOLOR_FORCE": "1", "NO_COLOR": ""}
    text = ""
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in FILES.items():
            Path(folder, name).write_text(contents)
        for command, status in COMMANDS.items():
            done = subprocess.run(command.split(), cwd=folder, env=environment, capture_output=True)
            assert done.returncode == status, done
            text += f"\x1b[2m$\x1b[0m \x1b[1m{command}\x1b[0m\n{done.stdout.decode()}\n"
    return text.rstrip()


def spans(line: str) -> str:
    drawn, style = "", ""
    for code, text in re.findall(r"\x1b\[(\d+)m|([^\x1b]+)", line):
        if text:
            drawn += f'<tspan style="{style}">{html.escape(text)}</tspan>'
        elif code == "0":
            style = ""
        else:
            style += "font-weight:bold;" if code == "1" else f"fill:{COLOURS[code]};"
    return drawn


def svg(lines: list[str]) -> str:
    columns = max(len(re.sub(r"\x1b\[\d+m", "", line)) for line in lines)
    width, height = columns * CHARACTER_WIDTH + 2 * MARGIN, len(lines) * LINE_HEIGHT + 2 * MARGIN
    rows = "".join(
        f'<text x="{MARGIN}" y="{MARGIN + 13 + row * LINE_HEIGHT}" xml:space="preserve">'
        f"{spans(line)}</text>\n"
        for row, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="#e6edf3" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#0d1117"/>\n{rows}</svg>\n'
    )


if __name__ == "__main__":
    picture = svg(transcript(Path(sys.argv[1]).absolute()).splitlines())
    (ROOT / "docs/run.svg").write_text(picture, encoding="utf-8")
