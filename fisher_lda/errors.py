"""What the library raises about its input."""


class InputError(ValueError):
    """The data or an option cannot be used. The message names the cause and the place."""


class EqualMeansError(InputError):
    """The class means coincide, so no direction separates them."""


class SingularScatterError(InputError):
    """The within-class scatter has no inverse, so the two-class formula does not apply."""
