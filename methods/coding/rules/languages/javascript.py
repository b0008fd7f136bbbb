import re
from typing import TYPE_CHECKING

from methods.coding.rules.languages.scripting import Scripting
from methods.coding.rules.syntax import whole_tree

if TYPE_CHECKING:
    from methods.coding.rules.roes.tokens import Token


class JavaScript(Scripting):
    name, title, order = "javascript", "JavaScript", 2
    tags = ("javascript", "js", "node", "nodejs", "mjs", "cjs", "jsx")
    opening = r"(async )?function\b|(const|let|var|class|import|export) [\w{\[*]"
    endings = "};)"
    sign = r"(?m)^(async )?function\b|^(const|let|var) |console\.assert|^assert[.(]"
    parser = "tree-sitter-javascript"
    functions = re.compile(
        r"(?m)^(?:export |default |async ){0,3}(?:function\b[ *]*|class +|(?:const|let|var) +"
        r"(?=[\w$]+ *= *(?:async *)?(?:function\b|class\b|(?:\([^)]{0,500}\)|[\w$]+) *=>)))([\w$]+)"
    )
    defining = r"(?:export |default |async )*(?:function\*? ?|class |const |let |var )"
    keywords = "function|class|const|let|var"

    def tokens(self, code: str) -> "list[Token]":
        from methods.coding.rules.roes.javascript import JavaScriptReader

        return JavaScriptReader().read(code)

    def parses(self, code: str) -> bool:
        return whole_tree(code.encode(errors="replace"), self.grammar) is not None

    def only_quotes_fences(self, answer: str) -> bool:
        if answer.lstrip().startswith(("```", "~~~")):
            return False
        source = answer.encode(errors="replace")
        place, root = re.search(rb"```|~~~", source), whole_tree(source, self.grammar)
        node = place and root and root.descendant_for_byte_range(*place.span())
        return bool(node and node.type == "comment")

    def is_stub(self, prompt: str, entry_point: str) -> bool:
        return bool(re.search(r"(?m)^(function|const|let|var) .*\{\s*\Z", prompt))

    def with_body(self, stub: str, body: str) -> str:
        whole = stub + body
        return whole if self.parses(whole) or not self.parses(f"{whole}\n}}") else f"{whole}\n}}\n"

    def with_preamble(self, preamble: str, code: str) -> str:
        # JavaScript refuses a second `const` of one name.
        declared = re.findall(r"(?m)^(?:const|let|class) (\w+)", preamble)
        return code if any(self.defines(code, name) for name in declared) else preamble + code


LANGUAGE = JavaScript()
