from methods.coding.rules.languages.parsed import Parsed

_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "arithmetic_expansion")


class Shell(Parsed):
    """Bash, which runs POSIX scripts too."""

    name, title = "shell", "Shell"
    tags = ("shell", "bash", "sh", "zsh", "shellscript")
    opening = r"#!|(function|set|for|while|if) |\w+(=| *\(\))"
    sign = r"(?m)^#!.*sh\b|\bsolution\.sh\b|\$\{?SOLUTION\b"
    parser = "tree-sitter-bash"
    # Other blocks are commands that install or run the script.
    has_parts = False
    defining = {"function_definition": "name"}
    functions = ("function_definition",)

    declaring = {"variable_assignment": "name", "for_statement": "variable"}
    names = ("variable_name",)
    strings = ("string", "raw_string", "ansi_c_string", "heredoc_body")
    holes = _EXPANSIONS

    def is_whole(self, code: str) -> bool:
        return code.startswith("#!") or bool(self.definitions(code))

    def completed(self, stub: str, code: str, entry_point: str) -> str:
        # The stub of a script, and not of a function, is repeated from its first line.
        if code.startswith("#!") and not self.is_stub(stub, entry_point):
            return code
        return super().completed(stub, code, entry_point)


LANGUAGE = Shell()
