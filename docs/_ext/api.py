"""The API reference: Doxygen reads the headers, and Breathe puts them on the pages."""

from __future__ import annotations

import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from course import code_block, paragraph
from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.cpp import CPPFunctionObject, CPPXRefRole
from sphinx.util.docutils import SphinxDirective

STAMP = "doxygen/made-from"
# How Sphinx indexes a namespace, which Breathe declares as a type.
NAMESPACE = re.compile(r"cyclic(::[a-z]+)? \(C\+\+ type\)")


def run_doxygen(app: Sphinx) -> None:
    """Only when a header has changed, since Breathe then reads all of its pages again."""
    # Breathe would fail on its note of a class that has since gone. Our pages watch the stamp.
    vars(app.env).pop("breathe_file_state", None)
    if app.config.root_doc != "index" and "/api/" not in app.config.root_doc:
        return  # A single page is being built, and it is not of the reference.
    root = Path(app.srcdir)
    output = Path(app.config.course_build, "doxygen")
    headers = sorted([*root.glob("src/cyclic/*/*.hpp"), *root.glob("src/crosscheck/*.hpp")])
    inputs = [root / "docs/Doxyfile", *headers]
    state = "".join(f"{path} {path.stat().st_mtime_ns}\n" for path in inputs)
    stamp = Path(app.config.course_build, STAMP)
    if stamp.exists() and stamp.read_text("utf-8") == state:
        return
    shutil.rmtree(output, ignore_errors=True)
    environment = {
        **os.environ,
        "CYCLIC_DOXYGEN_INPUT": " ".join(str(header.relative_to(root)) for header in headers),
        "CYCLIC_DOXYGEN_OUTPUT": str(output),
    }
    subprocess.run(["doxygen", "docs/Doxyfile"], cwd=root, env=environment, check=True)
    # Breathe shows all of a file's members, and private ones are no part of the interface.
    for page in (output / "xml").glob("*.xml"):
        private = r'(?s)<sectiondef kind="private-.*?</sectiondef>'
        page.write_text(re.sub(private, "", page.read_text("utf-8")), "utf-8")
    stamp.write_text(state, "utf-8")


def lift_out_of_namespaces(part: nodes.Element) -> None:
    """Breathe opens the namespace again for every header, and indents all that is in it."""
    for entry in list(part.findall(addnodes.desc)):
        signature = next(entry.findall(addnodes.desc_signature))
        if signature.astext().strip().startswith("namespace"):
            content = next(entry.findall(addnodes.desc_content))
            entry.parent.replace(entry, [nodes.target(ids=signature["ids"]), *content.children])
    for index in list(part.findall(addnodes.index)):
        index["entries"] = [entry for entry in index["entries"] if not NAMESPACE.match(entry[1])]


def names_in(part: nodes.Element) -> dict[str, str]:
    """The anchor of each name that a header declares, without members and further overloads."""
    members = {
        member
        for content in part.findall(addnodes.desc_content)
        for member in content.findall(addnodes.desc_signature)
    }
    names: dict[str, str] = {}
    for signature in part.findall(addnodes.desc_signature):
        if signature not in members and signature["ids"]:
            # Template parameters come before the declared name.
            name = list(signature.findall(addnodes.desc_name))[-1].astext()
            if not name.startswith("operator"):
                names.setdefault(name, signature["ids"][0])
        signature["_toc_name"] = ""  # The page's own menu lists only the headers.
    return names


def contents_line(header: str, anchor: str, names: dict[str, str]) -> nodes.list_item:
    line = paragraph(nodes.reference("", "", nodes.strong("", header), refid=anchor), " ")
    for name, target in names.items():
        line += [nodes.reference("", "", nodes.literal("", name), refid=target), nodes.Text(" ")]
    return nodes.list_item("", line)


class Headers(SphinxDirective):
    """The reference for every header in one folder of src, after a list of what each declares."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.note_dependency(str(Path(self.config.course_build, STAMP)))
        source = Path(self.env.srcdir, "src")
        contents = nodes.bullet_list(classes=["api-contents"])
        parts: list[nodes.Node] = []
        for header in sorted((source / self.arguments[0]).glob("*.hpp")):
            name = header.relative_to(source).as_posix()
            part = nodes.section("", nodes.title("", header.name), ids=[nodes.make_id(name)])
            spaces = re.findall(r"(?m)^namespace (cyclic\S*) ", header.read_text("utf-8"))
            public = " and ".join(sorted({space for space in spaces if "detail" not in space}))
            part += code_block(f'#include "{name}"  // namespace {public}', "cpp")
            entries = [f".. doxygenconcept:: {concept}" for concept in self.concepts_in(name)]
            entries.append(f".. doxygenfile:: {name}")
            lines = StringList(["```{eval-rst}", *entries, "```"], source=name)
            self.state.nested_parse(lines, self.content_offset, part)
            lift_out_of_namespaces(part)
            # A header that has only details is no part of the interface.
            if any(part.findall(addnodes.desc)):
                contents += contents_line(header.name, part["ids"][0], names_in(part))
                parts.append(part)
        return [contents, *parts]

    def concepts_in(self, header: str) -> Iterator[str]:
        """Breathe leaves them out of a file's entries."""
        for page in sorted(Path(self.config.course_build, "doxygen/xml").glob("concept*.xml")):
            concept = ElementTree.parse(page)
            name = concept.findtext(".//compoundname", "")
            if concept.find(f".//location[@file='{header}']") is not None and "detail" not in name:
                yield name


class ApiRole(CPPXRefRole):
    """Links a C++ name to the reference, and shows it without the library's namespace."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        self.name = "cpp:any"
        self.title = self.title.removeprefix("cyclic::")
        return super().run()


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("headers", Headers)
    app.add_role("api", ApiRole(warn_dangling=True))
    app.connect("builder-inited", run_doxygen)
    # Sphinx links the type after @throws by a role that fails under MyST, so it stays plain text.
    for field in CPPFunctionObject.doc_field_types:
        if field.name == "exceptions":
            field.rolename = ""
    # Breathe declares a namespace again for every header, and Sphinx would warn of each.
    logging.getLogger("sphinx.sphinx.domains.cpp").addFilter(
        lambda record: not re.search(r"cpp:type:: (cyclic|mpi|crosscheck)'", record.getMessage())
    )
    return {"parallel_read_safe": True}
