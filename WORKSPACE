workspace(name = "forebeat")

# Bazel would download these three. Every library comes from Debian: see third_party/BUILD.bazel.
local_repository(
    name = "rules_java",
    path = "/usr/share/bazel/rules/java",
)

local_repository(
    name = "rules_cc",
    path = "third_party/bazel/rules_cc",
)

local_repository(
    name = "remote_coverage_tools",
    path = "third_party/bazel/coverage",
)
