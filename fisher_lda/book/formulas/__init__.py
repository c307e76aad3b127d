"""LaTeX in, verdict out. Nothing here knows of discriminants or of MkDocs.

tokens → layout → grammar → parse give the claims; evaluate and links try them on the symbols that
bindings describe; judge gives the verdict.
"""
