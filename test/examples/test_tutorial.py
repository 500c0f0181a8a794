"""Follows docs/tutorial.md: writes the files that it shows, runs its console blocks, and compares what they print."""

import os
import re

from support import BUILD, PYTORCH, ROOT, ScratchTest

BLOCK = re.compile(r"^(?:`(?P<file>[^`\n]+)`:\n)?```(?P<language>\w+)\n(?P<text>.*?)^```$", re.MULTILINE | re.DOTALL)


class TutorialTest(ScratchTest):
    def test_commands_print_what_the_page_shows(self):
        sessions = 0
        for block in BLOCK.finditer((ROOT / "docs" / "tutorial.md").read_text()):
            if block["file"]:
                self.write(block["file"], block["text"])
            elif block["language"] == "console":
                if PYTORCH.exists() or "hipshift exec" not in block["text"]:
                    self.follow(block["text"].splitlines())
                sessions += 1
        self.assertEqual(sessions, 4)

    def follow(self, lines):
        commands = "\n".join(line.removeprefix("$ ") for line in lines if line.startswith("$ "))
        path = f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"
        result = self.execute("bash", "-e", "-c", commands,
                              env={**os.environ, "PATH": path, "TORCH_EXTENSIONS_DIR": str(self.folder / "extensions")})
        self.assertEqual(result.stdout.splitlines(), [line for line in lines if not line.startswith("$ ")])
