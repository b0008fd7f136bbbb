"""JavaScript written as a module, turned into a script whose names the tests can see."""

from tree_sitter import Node

from methods.coding.rules.syntax import whole_tree


def as_script(code: str) -> str:
    source = bytearray(code.encode(errors="replace"))
    if (root := whole_tree(bytes(source), "javascript")) is None:
        return code
    for node in reversed(root.children):
        if node.type == "import_statement":
            source[node.start_byte : node.end_byte] = _required(node)
        elif node.type == "export_statement":
            kept = node.child_by_field_name("declaration") or node.child_by_field_name("value")
            lead = b"module.exports = " if node.child_by_field_name("value") else b""
            source[node.start_byte : kept.start_byte if kept else node.end_byte] = lead
    return source.decode()


def _required(statement: Node) -> bytes:
    module = b"require(%s)" % _text(statement.child_by_field_name("source"))
    clauses = [c for c in statement.named_children if c.type == "import_clause"]
    targets = []
    for part in clauses[0].named_children if clauses else []:
        if part.type == "named_imports":
            names = (b":".join(map(_text, name.named_children)) for name in part.named_children)
            targets.append(b"{%s}" % b",".join(filter(None, names)))
        else:
            targets.append(_text((part.named_children or [part])[-1]))
    return b"".join(b"const %s = %s;" % (target, module) for target in targets) or module + b";"


def _text(node: Node | None) -> bytes:
    return b"" if node is None or node.type == "comment" else node.text or b""
