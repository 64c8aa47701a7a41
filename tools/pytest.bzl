"""Runs Python tests under Bazel."""

def pytest(name, srcs, data = [], **attrs):
    """A test that runs Debian's pytest on `srcs`, from the top of the test's files.

    Args:
      name: the test's name.
      srcs: the files that hold its cases.
      data: whatever else they import, read or run.
      **attrs: passed to sh_test.
    """
    native.sh_test(
        name = name,
        srcs = ["//tools:run-pytest"],
        args = ["$(location %s)" % src for src in srcs],
        data = srcs + data,
        **attrs
    )
