"""From checked pages to the reader: typesetting, numbering, search, the theme and the PDF."""
